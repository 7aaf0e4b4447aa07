"""Joins the benchmark's Spark session, and runs each line of its input as Python."""

import sys

import pandas as pd
from pyspark import SparkConf, SparkContext
from pyspark.java_gateway import launch_gateway
from pyspark.sql import SparkSession
from pyspark.sql.functions import pandas_udf

gateway = launch_gateway()
session = gateway.jvm.org.apache.spark.sql.classic.SparkSession.getDefaultSession().get()
java_context = gateway.jvm.JavaSparkContext(session.sparkContext())
conf = SparkConf(_jconf=java_context.getConf())
spark = SparkSession(SparkContext(gateway=gateway, jsc=java_context, conf=conf), session)


@pandas_udf("double")
def net(price: pd.Series, discount: pd.Series) -> pd.Series:
    return (price * (1 - discount)).round()


spark.udf.register("net", net)
print(flush=True)
for statement in sys.stdin:
    exec(statement)
    print(flush=True)
