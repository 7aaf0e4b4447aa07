-- matrix: spark.sql.ansi.enabled=true,false
CREATE TABLE t USING parquet AS
SELECT date_from_unix_date(n) AS d, m FROM VALUES (0), (-1), (19782), (19753), (18630), (16801), (-719528), (-719529), (-141427), (2932897), (100000000), (-100000000), (NULL) AS a(n), VALUES (0), (1), (-13), (1200), (NULL) AS b(m);

-- route: native
SELECT d, year(d), quarter(d), month(d), day(d), dayofyear(d), dayofweek(d), weekday(d), weekofyear(d), extract(YEAROFWEEK FROM d), monthname(d), dayname(d), last_day(d), unix_date(d) FROM t;
-- route: native
SELECT date_add(d, m), date_sub(d, CAST(m % 9 AS TINYINT)), add_months(d, m), d + INTERVAL '1-1' YEAR TO MONTH, datediff(d, DATE '2000-03-01'), d - DATE '2000-03-01', next_day(d, 'tu'), next_day(d, dayname(d)), trunc(d, 'week'), trunc(d, 'MM'), trunc(d, 'quarter'), trunc(d, IF(m = 0, 'yy', 'day')), make_date(year(d), month(d), day(d)) FROM t;
-- route: native
SELECT CAST(d AS STRING), CAST(CAST(d AS STRING) AS DATE), CAST(CAST(d AS TIMESTAMP_NTZ) AS STRING) FROM t;
-- route: native, fails: ARITHMETIC_OVERFLOW
SELECT add_months(d, m + 2000000000) FROM t;
-- route: native, fails: ArithmeticException
SELECT CAST(date_add(d, 2000000000) AS TIMESTAMP_NTZ) FROM t;

CREATE TABLE texts USING parquet AS SELECT * FROM VALUES ('2020-02-29'), ('2021-02-29'), (' 2020-1-2 x'), ('2020-1-2T'), ('2020'), ('2020-03'), ('2020-03 '), ('2020-03 x'), ('20-03-04'), ('-0001-01-01'), ('+12345-01-01'), ('12345-01-01'), ('+2020-01-01'), ('-0000-01-01'), ('2020-01-01-'), ('2020-001-01'), ('9999999-01-01'), (''), ('-'), ('20200229'), ('+120200229'), ('2020-02-29t23:59:59'), ('2020-02-29T24:00:00'), (NULL) AS t(s);
-- route: native
SELECT s, try_cast(s AS DATE), try_to_timestamp(s, 'yyyyMMdd'), try_to_timestamp(s, "yyyy-MM-dd'T'HH:mm:ss"), try_to_timestamp(s, 'yyyy-MM-dd') FROM texts;
SET spark.sql.ansi.enabled=true;
-- route: native, fails: CAST_INVALID_INPUT
SELECT CAST(s AS DATE) FROM texts;
-- route: native, fails: CANNOT_PARSE_TIMESTAMP
SELECT to_date(s, 'yyyy-MM-dd') FROM texts;
-- route: native, fails: DATETIME_FIELD_OUT_OF_BOUNDS
SELECT make_date(2021, m, 1) FROM t;
-- route: native, fails: ILLEGAL_DAY_OF_WEEK
SELECT next_day(DATE '2020-01-01', s) FROM texts;
