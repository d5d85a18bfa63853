import com.fasterxml.jackson.databind.JsonNode;
import java.io.Serializable;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.datastream.DataStreamSource;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.Row;

/** Runs printed DataStream jobs and SQL scripts on one cluster, each reading its topic through Flink's connector. */
public final class Harness {
  private static final Pattern SET = Pattern.compile("SET '(.*)' = '(.*)'");

  interface Listener<T> extends Consumer<T>, Serializable {}

  static <T> Sink<T> sink(Listener<T> listener) {
    return context -> new SinkWriter<T>() {
      public void write(T element, Context ignored) {
        listener.accept(element);
      }

      public void flush(boolean last) {}

      public void close() {}
    };
  }

  /** Emits the printed generator's watermark after every event, as the lab does, and not only on Flink's timer. */
  record EveryEvent<T>(WatermarkGenerator<T> printed) implements WatermarkGenerator<T> {
    static <T> WatermarkStrategy<T> of(WatermarkStrategy<T> printed) {
      return WatermarkStrategy.<T>forGenerator(context -> new EveryEvent<>(printed.createWatermarkGenerator(context)))
          .withTimestampAssigner(printed);
    }

    public void onEvent(T event, long time, WatermarkOutput out) {
      printed.onEvent(event, time, out);
      printed.onPeriodicEmit(out);
    }

    public void onPeriodicEmit(WatermarkOutput out) {
      printed.onPeriodicEmit(out);
    }
  }

  static void addJob(StreamExecutionEnvironment env, String id, JsonNode job) throws Exception {
    var topic = KafkaSource.builder().setBootstrapServers(job.get("brokers").asText()).setTopics(id)
        .setProperty("interceptor.classes", Link.Fetched.class.getName());
    Link.call(id, "build", env, topic, sink(row -> Link.say(id, "row", row)), sink(late -> Link.say(id, "late", late)));
  }

  static long millis(Row row, String column) {
    return row.<LocalDateTime>getFieldAs(column).toInstant(ZoneOffset.UTC).toEpochMilli();
  }

  /** Does what the SQL client does with a script. Only the topic's name and address are replaced. */
  static synchronized void addScript(StreamExecutionEnvironment env, String id, JsonNode job) {
    String script = job.get("code").asText()
        .replace("'topic' = 'events'", "'topic' = '%s', 'properties.interceptor.classes' = 'Link$Fetched'".formatted(id))
        .replace("'localhost:9092'", "'%s'".formatted(job.get("brokers").asText()));
    StreamTableEnvironment tables = StreamTableEnvironment.create(env);
    for (String statement : script.split(";(\n+|$)")) {
      Matcher set = SET.matcher(statement);
      if (set.matches()) tables.getConfig().set(set.group(1), set.group(2));
      else if (!statement.startsWith("SELECT")) tables.executeSql(statement);
      else
        tables.toDataStream(tables.sqlQuery(statement)).sinkTo(sink(row -> Link.row(
            id, row.getFieldAs(0), millis(row, "window_start"), millis(row, "window_end"), row.getField(3))));
    }
  }

  static MiniCluster startCluster() throws Exception {
    Configuration config = new Configuration();
    for (String key : "rest.address rest.bind-address jobmanager.bind-host taskmanager.host".split(" "))
      config.setString(key, "127.0.0.1");
    config.setString("rest.bind-port", "0");
    config.setString("taskmanager.memory.managed.size", "1g");
    MiniCluster cluster = new MiniCluster(new MiniClusterConfiguration.Builder()
        .setConfiguration(config).setCommonBindAddress("127.0.0.1").setNumSlotsPerTaskManager(12).build());
    cluster.start();
    return cluster;
  }

  public static void main(String[] args) throws Exception {
    MiniCluster cluster = startCluster();
    Link.serve((id, job) -> {
      StreamExecutionEnvironment env = new StreamExecutionEnvironment(new Configuration()) {
        @Override
        public <T> DataStreamSource<T> fromSource(Source<T, ?, ?> source, WatermarkStrategy<T> printed, String name) {
          return super.fromSource(source, job.has("everyEvent") ? EveryEvent.of(printed) : printed, name);
        }
      };
      env.setParallelism(job.path("parallelism").asInt(1));
      if (job.get("api").asText().equals("flink-sql")) addScript(env, id, job);
      else addJob(env, id, job);

      JobGraph graph = env.getStreamGraph().getJobGraph();
      cluster.submitJob(graph).get();
      cluster.requestJobResult(graph.getJobID()).thenAccept(result -> result.getSerializedThrowable()
          .ifPresent(problem -> Link.fail(id, problem)));
      return () -> cluster.cancelJob(graph.getJobID());
    });
  }
}
