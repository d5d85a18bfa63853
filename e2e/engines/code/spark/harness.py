"""Runs printed queries on Spark, from a MemoryStream with the columns of Spark's Kafka source to a memory sink.

It speaks the JSON lines that harness.ts describes.
"""

import itertools
import json
import sys
import traceback

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

spark = (
    SparkSession.builder.master("local[1]")
    .config("spark.sql.shuffle.partitions", "1")
    # Not UTC, so that code which leans on the session's zone is found out.
    .config("spark.sql.session.timeZone", "America/Denver")
    .config("spark.ui.enabled", "false")
    .config("spark.ui.showConsoleProgress", "false")
    .config("spark.driver.host", "127.0.0.1")
    .config("spark.driver.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Djava.io.tmpdir=.")
    .config("spark.sql.streaming.checkpoint.fileChecksum.enabled", "false")
    .config(
        "spark.sql.streaming.checkpointFileManagerClass",
        "org.apache.spark.sql.execution.streaming.checkpointing.FileSystemBasedCheckpointFileManager",
    )
    .getOrCreate()
)
spark.sparkContext.setLogLevel("ERROR")


def say(job, **message):
    print(json.dumps({"id": job["id"], **message}), flush=True)


def run(job):
    printed = {}
    exec(job["code"], printed)
    sql = spark._jvm.org.apache.spark.sql
    source = sql.execution.streaming.runtime.MemoryStream.apply(sql.Encoders.STRING(), spark._jsparkSession)
    record = F.from_json("value", "key string, value string, timestamp long")
    records = DataFrame(source.toDF(), spark).select(
        record.key.cast("binary").alias("key"),
        record.value.cast("binary").alias("value"),
        F.timestamp_millis(record.timestamp).alias("timestamp"),
    )
    query = printed["rows"](records).format("memory").queryName(job["id"]).start()
    try:
        for _, batch in itertools.groupby(job["records"], lambda one: one["batch"]):
            source.addData(spark._jvm.PythonUtils.toSeq([json.dumps(one) for one in batch]))
            query.processAllAvailable()
    finally:
        query.stop()
    rows = spark.table(job["id"]).toDF("key", "window", "value")
    bounds = [F.unix_millis(f"window.{edge}").alias(edge) for edge in ("start", "end")]
    for row in rows.select("key", *bounds, "value").collect():
        say(job, row=row.asDict())
    say(job, done=True)


for line in sys.stdin:
    job = json.loads(line)
    try:
        if "stop" not in job:
            run(job)
    except Exception as problem:
        traceback.print_exc()
        say(job, error=str(problem).splitlines()[0])
