-- matrix: spark.sql.session.timeZone=UTC,America/Los_Angeles
-- Plain texts are read natively, and Spark's code reads the odd ones among them.
CREATE TABLE t USING parquet AS SELECT concat(d, t, z) AS s FROM
  VALUES ('2021-03-14'), ('2021-11-07'), ('2020-02-29'), ('2021-02-29'), ('0000-01-01'), ('1582-10-10'), ('9999-12-31'),
    ('2021-13-01'), ('2021-3-4'), ('+12345-01-01'), ('-0044-03-15'), (' 2021-01-01'), ('2021-01') AS days(d),
  VALUES (''), (' '), ('T'), (' 02:30'), ('T01:30:00'), ('t01:30:00'), (' 02:30:00'), ('T23:59:59.9'), ('T23:59:59.999'), (' 00:00:00.000001'),
    ('T00:00:00.123456789'), ('T00:00:00.1234567891'), ('T00:00:00.'), (' 24:00:00'), (' 23:59:60'), (' 1:2:3') AS times(t),
  VALUES (''), (' '), ('Z'), ('z'), (' Z'), ('UTC'), (' UTC'), ('+05:30'), (' -08:00'), ('-0800'), ('+0000'), ('-00:00'), ('+01'), ('+18:00'),
    ('+18:01'), ('+01:60'), ('+1:30'), ('+01:30:15'), (' Asia/Tokyo'), ('x') AS zones(z)
  UNION ALL VALUES (NULL), (''), ('N/A'), ('T'), ('epoch'), ('now'), ('\t2021-01-01 00:00:00\n'), ('294247-01-10 04:00:54.775807');

-- route: native
SELECT s, try_cast(s AS TIMESTAMP), try_cast(s AS TIMESTAMP_NTZ), try_to_timestamp(s) FROM t;

-- route: native
SELECT s, try_to_timestamp(s, "yyyy-MM-dd'T'HH:mm:ss.SSSXXX"), try_to_timestamp(s, "yyyy-MM-dd'T'HH:mm:ss.SSSSSSSSSX"),
  try_to_timestamp(s, "yyyy-MM-dd'T'HH:mm:ssXX"), try_to_timestamp(s, 'yyyy-MM-dd HH:mm:ssZ'), try_to_timestamp(s, 'yyyy-MM-dd HH:mm XXX'),
  try_to_timestamp(s, "yyyy-MM-dd'T'HH:mm:ss.S"), try_to_timestamp(s, 'yyyy-MM-dd HH:mm:ss.SSSSSS')
FROM t;

-- route: native
SELECT to_timestamp(s), to_timestamp_ntz(s), to_timestamp_ltz(s) FROM t WHERE s LIKE '2020-02-29T01:30:00+0_:30';
-- route: native, fails: CAST_INVALID_INPUT
SELECT to_timestamp(s) FROM t WHERE s = 'N/A';
-- route: native, fails: CAST_INVALID_INPUT
SELECT CAST(s AS TIMESTAMP_NTZ) FROM t WHERE s = '2021-02-29';
-- route: native, fails: CANNOT_PARSE_TIMESTAMP
SELECT to_timestamp(s, "yyyy-MM-dd'T'HH:mm:ssXXX") FROM t WHERE s = '2020-02-29T01:30:00+18:01';
-- A text that no branch reaches raises nothing.
-- route: native
SELECT if(s LIKE '2020-02-29 02:30:00', CAST(s AS TIMESTAMP), NULL) FROM t;

-- route: dispatched(parses only patterns)
SELECT try_to_timestamp(s, "yyyy-MM-dd'T'HH:mm:ss[.SSS][XXX]") FROM t;
-- route: dispatched(parses only patterns)
SELECT try_to_timestamp(s, 'yyyyMMddHHmmssSSS') FROM t;

SET spark.sql.ansi.enabled=false;
SET spark.halley.batchSize=100;
-- route: native
SELECT s, to_timestamp(s), to_timestamp_ntz(s), to_timestamp_ntz(s, "yyyy-MM-dd'T'HH:mm:ss.SSSXXX"),
  to_timestamp_ltz(s, "yyyy-MM-dd'T'HH:mm:ssX"), unix_timestamp(s, "yyyy-MM-dd'T'HH:mm:ss.SSSXXX"), to_date(s, "yyyy-MM-dd'T'HH:mm:ssXXX")
FROM t;
-- Odd texts reach Spark's code from a lambda, an aggregate and a join too.
-- route: native
SELECT transform(array(s, NULL), x -> CAST(x AS TIMESTAMP)) FROM t;
-- route: native
SELECT count(CAST(s AS TIMESTAMP)), max(CAST(s AS TIMESTAMP_NTZ)) FROM t WHERE CAST(s AS TIMESTAMP) > TIMESTAMP '2021-03-01';
-- route: native
SELECT count(*) FROM t a JOIN t b ON CAST(a.s AS TIMESTAMP) = CAST(b.s AS TIMESTAMP) AND CAST(a.s AS TIMESTAMP_NTZ) < CAST(b.s AS TIMESTAMP_NTZ);
