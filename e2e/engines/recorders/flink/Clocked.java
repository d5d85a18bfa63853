import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamUtils;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** As Oracle, for scenarios in which processing time passes, partitions fall idle, or input ends. */
public final class Clocked {
  private static final int PIPELINES_PER_JOB = 10;

  static JsonNode stepOf(int id, long index) {
    return Oracle.RUNS.get(id).scenario.required("events").get((int) index);
  }

  static Oracle.Event eventOf(int id, long index) {
    Oracle.Event event = new Oracle.Event();
    event.index = (int) index;
    event.key = stepOf(id, index).required("key").asText();
    return event;
  }

  static void addPipeline(StreamExecutionEnvironment env, int id) {
    JsonNode scenario = Oracle.RUNS.get(id).scenario;
    Duration maxDelay = Oracle.optional(scenario, "maxDelay");
    WatermarkStrategy<Long> strategy = WatermarkStrategy.forBoundedOutOfOrderness(maxDelay);
    if (scenario.has("idleTimeout")) strategy = strategy.withIdleness(Oracle.required(scenario, "idleTimeout"));
    DataStream<Oracle.Event> events =
        env.fromSource(Script.source(id), Script.onItsClock(id, strategy), "script")
            .map(index -> eventOf(id, index), Types.POJO(Oracle.Event.class));
    Oracle.addWindows(DataStreamUtils.reinterpretAsKeyedStream(events, e -> e.key, Types.STRING), id);
  }

  public static void main(String[] args) throws Exception {
    List<String> names = new ArrayList<>();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = in.readLine()) != null; ) {
      if (line.isBlank()) continue;
      JsonNode json = Oracle.JSON.readTree(line);
      JsonNode scenario = json.required("scenario");
      names.add(json.required("name").asText());
      Oracle.RUNS.add(new Oracle.Run(scenario, scenario.required("events").size()));
    }

    try (LocalFlink flink = new LocalFlink()) {
      for (int from = 0; from < names.size(); from += PIPELINES_PER_JOB) {
        int to = Math.min(names.size(), from + PIPELINES_PER_JOB);
        StreamExecutionEnvironment env = LocalFlink.environment();
        env.getConfig().setAutoWatermarkInterval(1);
        for (int id = from; id < to; id++) addPipeline(env, id);
        JobGraph job = env.getStreamGraph().getJobGraph();
        Oracle.check(job.getNumberOfVertices() == to - from, "a pipeline is not one task");
        flink.run(job);
      }
    }

    PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    for (int id = 0; id < names.size(); id++) {
      Oracle.Run run = Oracle.RUNS.get(id);
      out.println(Oracle.toCase(names.get(id), run, run.rows));
    }
  }
}
