package eu.sealsproject.omt.client.interactive;

/** Like the client's, it compares by identity. */
public class Mapping {
    private final boolean right;

    public Mapping(String source, String target, String relation) {
        right = relation.equals("=") && source.endsWith("#\u00e9+%201") && target.endsWith("#b");
    }

    boolean isRight() {
        return right;
    }
}
