package dev.halley.cli;

import dev.halley.cli.common.Subcommand;
import dev.halley.report.Report;
import java.io.PrintWriter;
import java.net.URISyntaxException;
import java.nio.file.Path;
import picocli.CommandLine.Command;

/** Prints where the plugin is. */
@Command(name = "jar", description = "Prints the path of the plugin jar.")
public final class JarCommand extends Subcommand {
  public static Path pluginJar() throws URISyntaxException {
    return Path.of(Report.class.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  @Override
  protected void run(PrintWriter out) throws URISyntaxException {
    out.println(pluginJar());
  }
}
