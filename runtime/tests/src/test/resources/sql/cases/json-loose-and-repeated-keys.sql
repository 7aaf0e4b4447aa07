-- JSON files and from_json match keys by exact case, let the last repeated key win, skip blank lines and keep the good fields of a bad record.
SET spark.sql.leafNodeDefaultParallelism=1;
CREATE TABLE lines (line STRING) USING text;
INSERT INTO lines VALUES ('{"a":1,"A":2,"s":"x","l":[1,2]}'), ('{"A":3}'), ('{"a":4,"a":5,"s":{"k": [1.50, true]}}'), (''), ('  '), ('{"a":"6","s":7.0e1,"l":[1,"x"]}'), ('{\'a\':8,"s":"\\u00e9\\n"}'), ('{"a":09}'), ('{"a":2147483648,"s":"kept"}'), ('[{"a":10},{"a":11}]'), ('{"a":12} trailing'), ('{"a":13,"s":"cut'), ('null');
CREATE TABLE texts USING parquet AS FROM lines;
CREATE TABLE loose (a INT, s STRING, l ARRAY<INT>, _corrupt_record STRING) USING json LOCATION 'lines';
CREATE TABLE dropping (a INT, s STRING, l ARRAY<INT>) USING json OPTIONS (mode 'DROPMALFORMED', allowNumericLeadingZeros 'true') LOCATION 'lines';
-- route: native
SELECT * FROM loose;
-- route: native
SELECT a FROM dropping WHERE a > 0;
-- route: native
SELECT count(*) AS n FROM dropping;
-- route: native
SELECT line, from_json(line, 'a INT, s STRING, l ARRAY<INT>') AS parsed FROM texts;
-- route: native
SELECT line, from_json(line, 'MAP<STRING, STRING>')['a'] AS a, from_json(line, 'ARRAY<STRUCT<a: BIGINT>>') AS many FROM texts;
-- route: native, fails: MALFORMED_RECORD_IN_PARSING.WITHOUT_SUGGESTION
SELECT from_json(line, 'a INT', map('mode', 'FAILFAST')) AS parsed FROM texts;
