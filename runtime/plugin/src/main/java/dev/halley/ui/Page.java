package dev.halley.ui;

import dev.halley.version.SparkApi;
import jakarta.servlet.http.HttpServletRequest;
import org.apache.spark.ui.UIUtils;
import org.apache.spark.ui.WebUIPage;
import scala.collection.immutable.Seq;
import scala.xml.Node;

/** A page of the tab, in Spark's frame. */
abstract class Page extends WebUIPage {
  final HalleyTab tab;

  Page(HalleyTab tab, String path) {
    super(path);
    this.tab = tab;
  }

  /**
   * What the frame holds.
   *
   * @param base what precedes a path of the UI, which a proxy may have moved
   */
  abstract Html content(HttpServletRequest request, String base);

  @Override
  public final Seq<Node> render(HttpServletRequest request) {
    Node content = content(request, UIUtils.prependBaseUri(request, tab.basePath(), "")).node();
    return SparkApi.running().page(request, "Halley", content, tab);
  }
}
