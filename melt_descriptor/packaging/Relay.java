package twinmap.seals;

import eu.sealsproject.omt.client.interactive.Mapping;
import eu.sealsproject.omt.client.interactive.Oracle;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Passes twinmap's questions to the Interactive track's oracle, which lives in the client's JVM. */
final class Relay {
    private static final String QUESTION = "oracle?";
    private static final double COIN_TOSS = 0.5;

    private Relay() {}

    /** What `twinmap melt` must be told of the oracle: nothing, if none is worth asking. */
    static List<String> options() {
        double error = Oracle.isInteractive() ? 1 - new Oracle().confidence() : COIN_TOSS;
        if (error >= COIN_TOSS) {
            return Collections.emptyList();
        }
        return Arrays.asList("--oracle-pipe", "--oracle-error", Double.toString(error));
    }

    /** Answers until the process closes its output. melt_descriptor/relay.py describes the lines. */
    static void serve(Process process) throws IOException {
        try (BufferedReader questions = new BufferedReader(new InputStreamReader(process.getInputStream(), "UTF-8"));
                PrintStream answers = new PrintStream(process.getOutputStream(), true, "UTF-8")) {
            for (String line = questions.readLine(); line != null; line = questions.readLine()) {
                String[] words = line.split(" ");
                if (words[0].equals(QUESTION)) {
                    answers.println(answer(words));
                }
            }
        }
    }

    private static String answer(String[] words) throws IOException {
        List<Mapping> asked = new ArrayList<>();
        for (int place = 1; place + 1 < words.length; place += 2) {
            String source = URLDecoder.decode(words[place], "UTF-8");
            asked.add(new Mapping(source, URLDecoder.decode(words[place + 1], "UTF-8"), "="));
        }
        Set<Mapping> accepted = Oracle.check(new HashSet<>(asked));
        List<String> answers = new ArrayList<>();
        asked.forEach(mapping -> answers.add(accepted.contains(mapping) ? "yes" : "no"));
        return String.join(" ", answers);
    }
}
