"""The UDFs of examples/custom-kernel run natively on a cluster."""

import unittest

from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
QUERY = """
SELECT sum(haversine(double(id % 90), 0D, 0D, double(id % 180))), sum(typos(string(id), '1234'))
FROM range(0, 200000, 1, 16)"""


class KernelTest(unittest.TestCase):
    def test_both_functions_give_sparks_answer(self):
        spark.udf.registerJavaFunction("haversine", "com.example.Haversine", "int")
        spark.udf.registerJavaFunction("typos", "com.example.Typos", "int")
        query = spark.sql(QUERY)
        answer = query.collect()
        report = spark._jvm.dev.halley.report.Report.of(query._jdf)
        report.assertNative()
        self.assertEqual(report.dispatched().size(), 0)

        context = spark._jsc.sc()
        context.listenerBus().waitUntilEmpty()
        executors = context.statusStore().executorList(True)
        tasks = [executors.apply(i).completedTasks() for i in range(executors.size())]
        self.assertEqual(sum(count > 0 for count in tasks), 2)

        spark.conf.set("spark.halley.enabled", False)
        self.assertEqual(spark.sql(QUERY).collect(), answer)


if __name__ == "__main__":
    unittest.main()
