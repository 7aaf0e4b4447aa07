-- Spark's reader skips the file of words, and the engine's cannot rule it out by `<>`.
SET spark.sql.leafNodeDefaultParallelism=1;
CREATE TABLE t (kind STRING, raw STRING) USING parquet;
INSERT INTO t VALUES ('word', 'many'), ('word', 'few'), ('word', 'none');
INSERT INTO t SELECT 'number', string(id) FROM range(20);

-- route: spark(draws random numbers)
SELECT raw FROM t WHERE rand(7) < 0.5 AND kind <> 'word';
-- route: dispatched(rand)
SELECT raw FROM t WHERE kind <> 'word' AND rand(7) < 0.5;
-- route: native, fails: CAST_INVALID_INPUT
SELECT raw FROM t WHERE CAST(raw AS INT) > 5 AND kind <> 'colour';
SET spark.halley.operator.FilterExec.enabled=false;
-- route: spark(could fail on a row)
SELECT raw FROM t WHERE CAST(raw AS INT) > 5 AND kind <> 'word';
