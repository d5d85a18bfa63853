import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.NullableCoder;
import org.apache.beam.sdk.io.kafka.KafkaIO;
import org.apache.beam.sdk.io.kafka.KafkaRecord;
import org.apache.beam.sdk.io.kafka.KafkaRecordCoder;
import org.apache.beam.sdk.io.kafka.KafkaTimestampType;
import org.apache.beam.sdk.io.kafka.TimestampPolicy;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.testing.TestStream;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TimestampedValue;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.joda.time.DateTimeUtils;
import org.joda.time.Duration;
import org.joda.time.Instant;

/**
 * Runs printed pipelines on the DirectRunner. A job with records of its own gets them from a TestStream, stamped by the
 * printed policy, since KafkaIO reads its watermark at moments that nobody can foresee. Any other reads its topic.
 */
public final class Harness {
  /** Processing time as the printed policy sees it, while this thread writes a TestStream. */
  private static final ThreadLocal<Long> CLOCK = new ThreadLocal<>();
  /** Jobs whose input has ended. The panes that the end flushes are no part of the scenario. */
  private static final Set<String> ENDED = ConcurrentHashMap.newKeySet();

  static final class NoteEnd extends DoFn<KafkaRecord<byte[], byte[]>, Void> {
    @ProcessElement
    public void process(ProcessContext context) {
      if (context.element().getPartition() < 0) ENDED.add(context.element().getTopic());
    }
  }

  static final class SayRow extends DoFn<KV<String, Object>, Void> {
    private final String id;

    SayRow(String id) {
      this.id = id;
    }

    @ProcessElement
    public void process(ProcessContext context, BoundedWindow window) {
      if (ENDED.contains(id)) return;
      KV<String, Object> pane = context.element();
      if (window instanceof IntervalWindow span)
        Link.row(id, pane.getKey(), span.start().getMillis(), span.end().getMillis(), pane.getValue());
      else Link.row(id, pane.getKey(), null, null, pane.getValue());
    }
  }

  static byte[] bytes(JsonNode text) {
    return text.isTextual() ? text.asText().getBytes(StandardCharsets.UTF_8) : null;
  }

  static KafkaRecord<byte[], byte[]> record(String id, int partition, long timestamp, byte[] key, byte[] value) {
    return new KafkaRecord<>(id, partition, 0, timestamp, KafkaTimestampType.CREATE_TIME, new RecordHeaders(), key, value);
  }

  static TestStream<KafkaRecord<byte[], byte[]>> steps(String id, JsonNode job, KafkaIO.Read<byte[], byte[]> source) {
    List<TimestampPolicy<byte[], byte[]>> policies = new ArrayList<>();
    for (int partition = 0; partition < job.get("partitions").asInt(); partition++)
      policies.add(source.getTimestampPolicyFactory().createTimestampPolicy(new TopicPartition(id, partition), Optional.empty()));
    var bytes = NullableCoder.of(ByteArrayCoder.of());
    var stream = TestStream.create(KafkaRecordCoder.of(bytes, bytes));
    long now = BoundedWindow.TIMESTAMP_MIN_VALUE.getMillis();
    Instant watermark = BoundedWindow.TIMESTAMP_MIN_VALUE;
    for (JsonNode json : job.get("records")) {
      long arrival = json.get("timestamp").asLong();
      if (arrival > now) stream = stream.advanceProcessingTime(Duration.millis(arrival - now));
      CLOCK.set(now = arrival);
      int partition = json.get("partition").asInt();
      var record = record(id, partition, arrival, bytes(json.get("key")), bytes(json.get("value")));
      Instant before = Collections.min(policies.stream().map(policy -> policy.getWatermark(null)).toList());
      if (before.isAfter(watermark)) stream = stream.advanceWatermarkTo(watermark = before);
      stream = stream.addElements(TimestampedValue.of(record, policies.get(partition).getTimestampForRecord(null, record)));
    }
    CLOCK.remove();
    return stream.addElements(record(id, -1, now, null, null)).advanceWatermarkToInfinity();
  }

  public static void main(String[] args) throws Exception {
    DateTimeUtils.setCurrentMillisProvider(() -> CLOCK.get() == null ? System.currentTimeMillis() : CLOCK.get());
    Link.serve((id, job) -> {
      DirectOptions options = PipelineOptionsFactory.as(DirectOptions.class);
      options.setBlockOnRun(false);
      Pipeline pipeline = Pipeline.create(options);
      KafkaIO.Read<byte[], byte[]> source = Link.call(id, "source", KafkaIO.readBytes()
          .withBootstrapServers(job.get("brokers").asText())
          .withTopic(id)
          .withConsumerConfigUpdates(Map.of("auto.offset.reset", "earliest")));
      PCollection<KafkaRecord<byte[], byte[]>> records = pipeline.apply(job.has("records") ? steps(id, job, source) : source);
      records.apply("note the end", ParDo.of(new NoteEnd()));
      Link.<PCollection<KV<String, Object>>>call(id, "rows", records).apply("say", ParDo.of(new SayRow(id)));

      PipelineResult result = pipeline.run();
      new Thread(() -> {
        try {
          result.waitUntilFinish();
          Link.say(id, "done", true);
        } catch (RuntimeException problem) {
          Link.fail(id, problem);
        }
      }).start();
      return result::cancel;
    });
  }
}
