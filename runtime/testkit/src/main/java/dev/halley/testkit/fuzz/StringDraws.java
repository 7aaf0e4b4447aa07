package dev.halley.testkit.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Draws strings that look like an example's argument, and damages some of them.
 *
 * <p>The file {@code strings.txt} holds the themes. A heading gives the most fragments in a string,
 * and a pattern over "function position value" that says which arguments the theme is for.
 */
final class StringDraws {
  private record Theme(int parts, Pattern argument, List<String> fragments) {}

  private static final List<Theme> THEMES = readThemes();

  /** White space, line ends, controls, a combining mark, and each kind of invalid UTF-8. */
  private static final List<byte[]> DAMAGE =
      Stream.of(
              "20 09 0a 0d 00 7f c2a0 c285 e280a8 cc81 30 2d 2e ff 80 c3 e282 c080 eda080"
                  .split(" "))
          .map(HexFormat.of()::parseHex)
          .toList();

  private final Dice dice;
  private final Theme theme;

  /** For no function in particular. */
  StringDraws(Dice dice) {
    this.dice = dice;
    theme = dice.pick(THEMES);
  }

  StringDraws(Dice dice, Form form, int hole) {
    this.dice = dice;
    String argument = form.function() + " " + hole + " " + form.samples().get(hole).value();
    theme =
        dice.oneIn(10)
            ? dice.pick(THEMES)
            : THEMES.stream()
                .filter(each -> each.argument().matcher(argument).matches())
                .findFirst()
                .orElse(THEMES.get(0));
  }

  byte[] next() {
    StringBuilder text = new StringBuilder();
    for (int parts = 1 + dice.nextInt(theme.parts()); parts > 0; parts--) {
      text.append(dice.pick(theme.fragments()));
    }
    byte[] bytes = text.toString().getBytes(UTF_8);
    return dice.oneIn(5) ? damaged(bytes) : bytes;
  }

  private byte[] damaged(byte[] bytes) {
    int at = (int) dice.pick(0, bytes.length, dice.nextInt(bytes.length + 1));
    int resume = dice.oneIn(4) ? Math.min(at + 1, bytes.length) : at;
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(bytes, 0, at);
    out.writeBytes(resume > at && dice.oneIn(2) ? new byte[0] : dice.pick(DAMAGE));
    out.write(bytes, resume, bytes.length - resume);
    // When a string ends inside a character, Spark reads on into whatever memory follows.
    while (endsInsideCharacter(out.toByteArray())) {
      out.write('z');
    }
    return out.toByteArray();
  }

  private static boolean endsInsideCharacter(byte[] bytes) {
    return IntStream.range(Math.max(0, bytes.length - 3), bytes.length)
        .anyMatch(i -> i + UTF8String.numBytesForFirstByte(bytes[i]) > bytes.length);
  }

  private static List<Theme> readThemes() {
    try {
      List<String> lines =
          Resources.readLines(Resources.getResource(StringDraws.class, "strings.txt"), UTF_8);
      List<Theme> themes = new ArrayList<>();
      for (int i = 0; i < lines.size(); i += 2) {
        String[] heading = lines.get(i).split(" ", 3);
        themes.add(
            new Theme(
                Integer.parseInt(heading[1]),
                Pattern.compile(heading[2], Pattern.DOTALL),
                List.of(lines.get(i + 1).split(" ¦ ", -1))));
      }
      return themes;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
