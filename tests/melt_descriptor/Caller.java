import eu.sealsproject.platform.res.domain.omt.IOntologyMatchingToolBridge;
import java.net.URL;

/** Calls a bridge as the SEALS client does: CLASS SOURCE TARGET INPUT. */
public class Caller {
    public static void main(String[] words) throws Exception {
        Object plugin = Class.forName(words[0]).getConstructor().newInstance();
        IOntologyMatchingToolBridge bridge = (IOntologyMatchingToolBridge) plugin;
        System.out.println(bridge.align(new URL(words[1]), new URL(words[2]), new URL(words[3])));
    }
}
