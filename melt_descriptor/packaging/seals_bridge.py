"""The Java side of the SEALS package: the bridge's jar, and the descriptor that names it."""

import io
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from lxml import etree
from lxml.builder import ElementMaker  # type: ignore[import-not-found]

from melt_descriptor.packaging.project import SUMMARY, VERSION, find_tool, run_tool

JAR = "twinmap-bridge.jar"
STEPS = ("deploy", "start", "stop", "undeploy")
_CLASS = "twinmap.seals.Bridge"
_BUNDLE = "http://www.seals-project.eu/resources/res/tools/bundle/v1"
_XSI = "http://www.w3.org/2001/XMLSchema-instance"

_RES = "eu.sealsproject.platform.res"
_INTERACTIVE = "eu.sealsproject.omt.client.interactive"
# Just enough of the SEALS types to compile against. The client brings the real ones.
DECLARATIONS = {
    f"{_RES}.tool.api.ToolType": "public enum ToolType { OntologyMatchingTool }",
    f"{_RES}.tool.api.ToolBridgeException": "public class ToolBridgeException extends Exception {}",
    f"{_RES}.tool.api.ToolException": (
        "public class ToolException extends ToolBridgeException {"
        " public ToolException(String message) {} public ToolException(String message, Throwable cause) {} }"
    ),
    f"{_RES}.tool.impl.AbstractPlugin": "public abstract class AbstractPlugin {}",
    f"{_RES}.domain.omt.IOntologyMatchingToolBridge": (
        f"import java.net.URL; import {_RES}.tool.api.*; public interface IOntologyMatchingToolBridge {{"
        " URL align(URL source, URL target) throws ToolBridgeException;"
        " URL align(URL source, URL target, URL known) throws ToolBridgeException;"
        " boolean canExecute(); ToolType getType(); }"
    ),
    f"{_INTERACTIVE}.Mapping": "public class Mapping { public Mapping(String s, String t, String r) {} }",
    f"{_INTERACTIVE}.Oracle": (
        "import java.util.Set; public class Oracle { public static boolean isInteractive() { return false; }"
        " public static Set<Mapping> check(Set<Mapping> asked) { return null; }"
        " public double confidence() { return 1; } }"
    ),
}


def compile_bridge(classes: Path) -> None:
    """Compile the bridge and the declarations for Java 8.

    :param classes: The folder for the class files.
    """
    javac = find_tool("javac", way_out="install a JDK of version 9 or later")
    with TemporaryDirectory() as folder:
        for name, source in DECLARATIONS.items():
            package, _, short = name.rpartition(".")
            Path(folder, f"{short}.java").write_text(f"package {package}; {source}")
        sources = *sorted(Path(__file__).parent.glob("*.java")), *sorted(Path(folder).iterdir())
        options = "--release", "8", "-Xlint:-options", "-encoding", "UTF-8"
        run_tool("compiling the bridge", javac, *options, "-d", classes, *sources)


def bridge_jar() -> bytes:
    """Give the bridge's jar, without the declarations."""
    packed = io.BytesIO()
    with TemporaryDirectory() as folder, zipfile.ZipFile(packed, "w") as jar:
        compile_bridge(Path(folder))
        jar.writestr(zipfile.ZipInfo("META-INF/MANIFEST.MF"), "Manifest-Version: 1.0\n")
        for path in sorted(Path(folder, "twinmap").rglob("*.class")):
            jar.writestr(zipfile.ZipInfo(path.relative_to(folder).as_posix()), path.read_bytes())
    return packed.getvalue()


def descriptor() -> bytes:
    """MELT looks for the text `<ns:package`, so the prefix matters."""
    ns = ElementMaker(namespace=_BUNDLE, nsmap={"ns": _BUNDLE, "xsi": _XSI})
    shell = {f"{{{_XSI}}}type": "ns:ShellScript"}
    steps = (
        ns(step, ns.executable(shell, ns.script(f"{step}.bat"), ns("error-log", f"{step}-error.log")))
        for step in STEPS
    )
    package = ns.package(
        {"id": "twinmap", "version": VERSION},
        ns.description(SUMMARY),
        ns.endorsement(ns.copyright("The twinmap authors"), ns.license("Apache-2.0")),
        ns.wrapper(ns.management(*steps), ns.bridge(ns("class", _CLASS), ns.jar(JAR))),
    )
    return etree.tostring(package, encoding="UTF-8", xml_declaration=True, pretty_print=True)
