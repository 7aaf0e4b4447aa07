package dev.halley.exec;

import java.io.Serializable;
import java.util.AbstractList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.DataType;

/**
 * Columns' types. Every task deserializes them, which costs by the object, so each is held once.
 */
final class TypeList extends AbstractList<DataType> implements Serializable {
  private static final long serialVersionUID = 1;

  private final DataType[] distinct;
  private final int[] picks;

  TypeList(List<DataType> types) {
    Map<DataType, Integer> places = new HashMap<>();
    picks =
        types.stream()
            .mapToInt(type -> places.computeIfAbsent(type, key -> places.size()))
            .toArray();
    distinct = new DataType[places.size()];
    places.forEach((type, place) -> distinct[place] = type);
  }

  @Override
  public DataType get(int column) {
    return distinct[picks[column]];
  }

  @Override
  public int size() {
    return picks.length;
  }
}
