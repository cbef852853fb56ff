package twinmap.seals;

import eu.sealsproject.platform.res.domain.omt.IOntologyMatchingToolBridge;
import eu.sealsproject.platform.res.tool.api.ToolBridgeException;
import eu.sealsproject.platform.res.tool.api.ToolException;
import eu.sealsproject.platform.res.tool.api.ToolType;
import eu.sealsproject.platform.res.tool.impl.AbstractPlugin;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Hands each test case to `twinmap melt`, through the script that the client copies into SEALS_HOME. */
public class Bridge extends AbstractPlugin implements IOntologyMatchingToolBridge {
    private static final File SCRIPT = new File("twinmap", "twinmap.sh");

    @Override
    public URL align(URL source, URL target) throws ToolBridgeException {
        return align(source, target, null);
    }

    @Override
    public URL align(URL source, URL target, URL known) throws ToolBridgeException {
        List<File> downloads = new ArrayList<>();
        try {
            List<String> command = new ArrayList<>(Arrays.asList("sh", SCRIPT.getAbsolutePath(), "melt"));
            command.addAll(Arrays.asList("-s", local(source, downloads), "-t", local(target, downloads)));
            if (known != null) {
                command.addAll(Arrays.asList("-i", local(known, downloads)));
            }
            return match(command);
        } catch (IOException | InterruptedException error) {
            throw new ToolException("twinmap failed: " + error, error);
        } finally {
            downloads.forEach(File::delete);
        }
    }

    @Override
    public boolean canExecute() {
        return SCRIPT.isFile();
    }

    @Override
    public ToolType getType() {
        return ToolType.OntologyMatchingTool;
    }

    /** For a whole suite, the client names the files in its test repository. */
    private static String local(URL url, List<File> downloads) throws IOException {
        if (url.getProtocol().equals("file")) {
            return url.toString();
        }
        File copy = File.createTempFile("twinmap-", ".rdf");
        downloads.add(copy);
        try (InputStream content = url.openStream()) {
            Files.copy(content, copy.toPath(), StandardCopyOption.REPLACE_EXISTING);
        }
        return copy.toURI().toASCIIString();
    }

    private static List<String> oracleOptions() {
        try {
            return Relay.options();
        } catch (LinkageError absent) { // Only the SEALS client has an oracle, and older ones have another.
            return new ArrayList<>();
        }
    }

    /** The result lies outside SEALS_HOME, which the client empties. */
    private static URL match(List<String> command) throws IOException, InterruptedException {
        File result = File.createTempFile("alignment-", ".rdf");
        command.addAll(Arrays.asList("-o", result.toURI().toASCIIString()));
        List<String> oracle = oracleOptions();
        command.addAll(oracle);
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        Process process = (oracle.isEmpty() ? builder.redirectOutput(new File("/dev/null")) : builder).start();
        Thread stop = new Thread(process::destroy);
        Runtime.getRuntime().addShutdownHook(stop);
        try {
            if (!oracle.isEmpty()) {
                Relay.serve(process);
            }
            int status = process.waitFor();
            if (status != 0) {
                result.delete();
                throw new IOException("it ended with status " + status + "; the lines above say why");
            }
            return result.toURI().toURL();
        } finally {
            process.destroy();
            Runtime.getRuntime().removeShutdownHook(stop);
        }
    }
}
