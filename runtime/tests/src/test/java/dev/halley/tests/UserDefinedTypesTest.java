package dev.halley.tests;

import dev.halley.testkit.Differential;
import dev.halley.testkit.Route;
import java.io.Serializable;
import java.nio.file.Path;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.SQLUserDefinedType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Columns of user-defined types pass through the engine, and come back as they were. */
class UserDefinedTypesTest {
  @TempDir static Path folder;
  private static Differential sql;

  /** A sparse vector has indices, and a dense one has none. */
  @SuppressWarnings("ArrayRecordComponent") // Nothing compares two.
  @SQLUserDefinedType(udt = VectorType.class)
  public record Vector(int @Nullable [] indices, double[] values) implements Serializable {}

  /** Stores a vector as MLlib does. */
  public static final class VectorType extends UserDefinedType<Vector> {
    private static final long serialVersionUID = 1;

    @Override
    public DataType sqlType() {
      return new StructType()
          .add("type", DataTypes.ByteType, false)
          .add("size", DataTypes.IntegerType)
          .add("indices", DataTypes.createArrayType(DataTypes.IntegerType, false))
          .add("values", DataTypes.createArrayType(DataTypes.DoubleType, false));
    }

    @Override
    public Object serialize(Vector vector) {
      InternalRow row = new GenericInternalRow(4);
      row.setByte(0, (byte) (vector.indices == null ? 1 : 0));
      if (vector.indices != null) {
        row.setInt(1, 1000);
        row.update(2, UnsafeArrayData.fromPrimitiveArray(vector.indices));
      }
      row.update(3, UnsafeArrayData.fromPrimitiveArray(vector.values));
      return row;
    }

    @Override
    public Vector deserialize(Object datum) {
      InternalRow row = (InternalRow) datum;
      return new Vector(
          row.isNullAt(2) ? null : row.getArray(2).toIntArray(), row.getArray(3).toDoubleArray());
    }

    @Override
    public Class<Vector> userClass() {
      return Vector.class;
    }
  }

  @SQLUserDefinedType(udt = ScoreType.class)
  public record Score(double value) implements Serializable {}

  /** Stored as a number, though Spark applies no rule for numbers to it. */
  public static final class ScoreType extends UserDefinedType<Score> {
    private static final long serialVersionUID = 1;

    @Override
    public DataType sqlType() {
      return DataTypes.DoubleType;
    }

    @Override
    public Object serialize(Score score) {
      return score.value;
    }

    @Override
    public Score deserialize(Object datum) {
      return new Score((Double) datum);
    }

    @Override
    public Class<Score> userClass() {
      return Score.class;
    }
  }

  @BeforeAll
  static void open() {
    sql = Differential.open();
    UDF1<Long, Vector> vector =
        id ->
            new Vector(
                id % 2 == 0 ? null : new int[] {id.intValue()},
                id == 4 ? new double[200_000] : new double[] {id / 2.0});
    UDF1<Long, Score> score = id -> new Score(id % 3 == 0 ? Double.NaN : id);
    UDF1<@Nullable Vector, Double> first = each -> each == null ? -1 : each.values[0];
    sql.spark().udf().register("vector", vector, new VectorType());
    sql.spark().udf().register("score", score, new ScoreType());
    sql.spark().udf().register("head", first, DataTypes.DoubleType);
    String rows =
        "SELECT id, if(id % 5 = 0, NULL, vector(id)) AS v, if(id % 7 = 0, NULL, score(id)) AS s,"
            + " array(vector(id), NULL) AS a FROM range(1500)";
    String path = folder.resolve("t").toString();
    sql.run(
        "INSERT OVERWRITE DIRECTORY '" + path + "' USING parquet " + rows,
        "CREATE TEMPORARY VIEW t USING parquet OPTIONS (path '" + path + "')");
  }

  @AfterAll
  static void close() {
    sql.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM t",
        "SELECT v, s, a[0], struct(v, s), if(id > 9, v, a[0]) FROM t WHERE v IS NOT NULL",
        "SELECT /*+ REPARTITION(3, id) */ * FROM t",
        "SELECT * FROM t ORDER BY id DESC",
        "SELECT * FROM (SELECT * FROM t UNION ALL SELECT id + 5000, v, s, a FROM t) ORDER BY id LIMIT 9",
        "SELECT /*+ BROADCAST(r) */ * FROM t l LEFT JOIN t r ON l.id = r.id * 2",
        "SELECT /*+ MERGE(r) */ * FROM t l FULL JOIN t r ON l.id = r.id * 2",
        "SELECT id, lead(v) OVER (ORDER BY id), explode(a) FROM t",
        "SELECT id % 3, count(v), max_by(v, id) FROM t GROUP BY 1",
        "SELECT id, coalesce(v, (SELECT first(v) FROM t WHERE id = 1)) FROM t"
      })
  void operatorsCarryThem(String query) {
    sql.check(query, Route.NATIVE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT head(v), head(a[0]), vector(id), score(id) FROM t",
        "SELECT id, s, v, spark_partition_id(), head(v) FROM (SELECT /*+ REPARTITION(3) */ * FROM t)",
        "SELECT id, spark_partition_id(), head(v) FROM (SELECT /*+ REPARTITION(3, v, s) */ * FROM t)"
      })
  void theyEnterAndLeaveTheDispatcher(String query) {
    sql.check(query, Route.dispatched("head"));
  }

  @Test
  void dropnaKeepsANanInsideOne() {
    sql.check(spark -> spark.table("t").na().drop(), Route.NATIVE);
  }

  @Test
  void aKeyOfOneStaysOnSpark() {
    sql.check("SELECT v, count(*) FROM t GROUP BY v", Route.spark("key 1"));
  }
}
