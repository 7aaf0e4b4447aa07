package dev.halley.cli.common;

import dev.halley.testkit.tpc.TpcData;
import java.io.PrintWriter;

/** A bar that redraws itself on a terminal, and is one line for each step elsewhere. */
public final class ProgressBar implements TpcData.Progress {
  private static final int WIDTH = 30;

  private final PrintWriter out;

  // Only Java 22 to 24 give a console to a pipe, and the method that tells is newer than Java 17.
  @SuppressWarnings("SystemConsoleNull")
  private final boolean terminal = System.console() != null;

  private String step = "";

  public ProgressBar(PrintWriter out) {
    this.out = out;
  }

  @Override
  public void update(String step, double done) {
    int filled = (int) (done * WIDTH);
    String bar =
        "[%s%s] %3d%% %s"
            .formatted(
                "#".repeat(filled),
                " ".repeat(WIDTH - filled),
                (int) (done * 100),
                done < 1 ? step : "");
    if (terminal) {
      out.print("\r" + bar + "\033[K" + (done < 1 ? "" : "\n"));
    } else if (!step.equals(this.step) || done >= 1) {
      out.println(bar.stripTrailing());
    }
    out.flush();
    this.step = step;
  }
}
