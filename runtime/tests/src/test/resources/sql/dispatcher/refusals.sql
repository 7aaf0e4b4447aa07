CREATE TABLE t USING parquet AS SELECT id, struct(id, id + 1, id + 2) AS st FROM range(3);

-- route: spark(input_file_name depends on the file)
SELECT to_csv(struct(input_file_name(), id)) FROM t;

-- Spark rejects the pattern although no row reaches it.
-- route: spark(cannot generate code), fails: INVALID_FORMAT
SELECT if(id < 0, CAST(id AS STRING) LIKE 'a/' ESCAPE '/', NULL) FROM t;

SET spark.sql.codegen.maxFields=3;

-- route: dispatched(to_csv)
SELECT to_csv(st) FROM t;

-- route: spark(more nested fields than spark.sql.codegen.maxFields)
SELECT to_csv(struct(st, id)) FROM t;
