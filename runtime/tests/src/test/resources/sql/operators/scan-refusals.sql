-- What is known while the query is planned shows in its plan.
CREATE TABLE t USING parquet AS SELECT id FROM range(3);
SET parquet.crypto.factory.class=org.apache.parquet.crypto.keytools.PropertiesDrivenCryptoFactory;
-- route: spark(Parquet encryption is configured)
SELECT * FROM t;
