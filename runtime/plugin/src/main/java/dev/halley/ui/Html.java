package dev.halley.ui;

import dev.halley.exec.Scala;
import java.util.ArrayList;
import java.util.List;
import scala.xml.Elem;
import scala.xml.MetaData;
import scala.xml.Node;
import scala.xml.Null$;
import scala.xml.Text;
import scala.xml.TopScope$;
import scala.xml.UnprefixedAttribute;

/** Builds a page as a tree of Spark's XML nodes, in which text can never become markup. */
final class Html {
  private final String tag;
  private final List<Node> children = new ArrayList<>();
  private MetaData attributes = Null$.MODULE$;

  private Html(String tag) {
    this.tag = tag;
  }

  static Html of(String tag) {
    return new Html(tag);
  }

  static Html of(String tag, String text) {
    return new Html(tag).text(text);
  }

  static Html link(String target, String text) {
    return of("a", text).with("href", target);
  }

  /** A table in Spark's style. */
  static Html table(String id, List<Html> headers, List<Html> rows) {
    Html header = of("tr");
    headers.forEach(header::add);
    Html body = of("tbody");
    rows.forEach(body::add);
    return of("table")
        .with("id", id)
        .with("class", "table table-bordered table-sm table-striped")
        .add(of("thead").add(header))
        .add(body);
  }

  /** A cell that stays on one line. */
  static Html cell(String text) {
    return of("td", text).with("style", "white-space: nowrap");
  }

  /** Text in columns. A long line scrolls, since wrapping would break a plan's tree. */
  static Html lines(String text) {
    return of("pre", text).with("style", "white-space: pre; overflow-x: auto");
  }

  Html with(String attribute, String value) {
    attributes = new UnprefixedAttribute(attribute, value, attributes);
    return this;
  }

  Html text(String text) {
    children.add(new Text(text));
    return this;
  }

  Html add(Html child) {
    children.add(child.node());
    return this;
  }

  Node node() {
    return new Elem(
        null, tag, attributes, TopScope$.MODULE$, tag.matches("meta|input"), Scala.seq(children));
  }
}
