-- Casts from string strip ASCII control characters but not Unicode spaces, and the set depends on the target type.
SET spark.sql.ansi.enabled=false;
CREATE TABLE pads (label STRING, pad STRING) USING parquet;
INSERT INTO pads VALUES ('space', ' '), ('tab', '\t'), ('bell', '\u0007'), ('delete', '\u007F'), ('no-break', '\u00A0'), ('em-space', '\u2003');
-- route: accelerated
SELECT label, CAST(pad || '58' || pad AS INT) AS i, CAST(pad || 'no' || pad AS BOOLEAN) AS b FROM pads;
-- route: accelerated
SELECT label, CAST(pad || '6.25' || pad AS DOUBLE) AS d, CAST(pad || '6.25' || pad AS DECIMAL(5, 2)) AS m FROM pads;
-- route: accelerated
SELECT label, CAST(pad || '2019-7-4' || pad AS DATE) AS d FROM pads;
-- route: accelerated
SELECT label, CAST(pad || '2019-07-04 08:09:10' || pad AS TIMESTAMP) AS ts, CAST('2019-07-04 08:09:10' || pad AS TIMESTAMP_NTZ) AS ntz FROM pads;
SET spark.sql.ansi.enabled=true;
-- route: accelerated, fails: CAST_INVALID_INPUT
SELECT CAST(pad || '58' AS BIGINT) AS n FROM pads WHERE label = 'em-space';
