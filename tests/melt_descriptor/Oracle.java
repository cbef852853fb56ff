package eu.sealsproject.omt.client.interactive;

import java.util.HashSet;
import java.util.Set;

/** Plays the client's oracle: it accepts one pair, and prints the size of each request. */
public class Oracle {
    public static boolean isInteractive() {
        return true;
    }

    public double confidence() {
        return 1;
    }

    public static Set<Mapping> check(Set<Mapping> asked) {
        Set<Mapping> accepted = new HashSet<>(asked);
        accepted.removeIf(mapping -> !mapping.isRight());
        System.err.println("request of " + asked.size());
        return accepted;
    }
}
