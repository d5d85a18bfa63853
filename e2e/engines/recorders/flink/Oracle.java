import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ArrayNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamUtils;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.datastream.WindowedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.GlobalWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingProcessingTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.triggers.CountTrigger;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.streaming.api.windowing.windows.Window;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

/** Reads scenarios (JSON Lines), runs each through Flink, writes cases. See e2e/engines/README.md. */
public final class Oracle {
  static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern DURATION = Pattern.compile("(-?\\d+)(ms|s)");
  private static final int PIPELINES_PER_JOB = 50;

  /** The cluster shares this JVM, so operators find their recording here by number. */
  static final List<Run> RUNS = Collections.synchronizedList(new ArrayList<>());

  /** A Flink POJO. */
  public static final class Event {
    public int index;
    public String key;
    public long time;
    public int partition;
  }

  record Row(int after, String key, long start, long end, boolean early, List<Integer> events) {
    Row stamped(int index) {
      return new Row(index, key, start, end, early, events);
    }
  }

  /** One pipeline over the first {@code length} events of a scenario, and what came out of it. */
  static final class Run {
    final JsonNode scenario;
    final int length;
    final List<Row> rows = new ArrayList<>();
    final Set<Integer> counted = new TreeSet<>();
    final Set<Integer> late = new TreeSet<>();
    int current = -1;
    /** Whether the scenario has come to an end step, which makes the final flush part of it. */
    boolean ended;
    long watermarkIn = Long.MIN_VALUE;
    long watermarkOut = Long.MIN_VALUE;

    Run(JsonNode scenario, int length) {
      this.scenario = scenario;
      this.length = length;
    }
  }

  /** Sits before the window operator and notes which event it was given last. */
  static final class Before extends AbstractStreamOperator<Event>
      implements OneInputStreamOperator<Event, Event> {
    private final int id;

    Before(int id) {
      this.id = id;
    }

    @Override
    public void processElement(StreamRecord<Event> record) {
      Run run = RUNS.get(id);
      check(record.getValue().index == ++run.current, "events arrived out of order");
      output.collect(record);
    }

    @Override
    public void processWatermark(Watermark mark) throws Exception {
      Run run = RUNS.get(id);
      run.watermarkIn = mark.getTimestamp();
      super.processWatermark(mark);
      // The window operator forwards a watermark only once it has fired every timer due.
      check(run.watermarkOut == run.watermarkIn, "the window operator deferred a watermark");
    }
  }

  /** Sits after the window operator and notes which watermark it has finished with. */
  static final class After extends AbstractStreamOperator<Integer>
      implements OneInputStreamOperator<Integer, Integer> {
    private final int id;

    After(int id) {
      this.id = id;
    }

    @Override
    public void processElement(StreamRecord<Integer> record) {}

    @Override
    public void processWatermark(Watermark mark) {
      RUNS.get(id).watermarkOut = mark.getTimestamp();
    }
  }

  static final class RecordRow<W extends Window> extends ProcessWindowFunction<Event, Integer, String, W> {
    private final int id;

    RecordRow(int id) {
      this.id = id;
    }

    @Override
    public void process(String key, Context context, Iterable<Event> in, Collector<Integer> out) {
      Run run = RUNS.get(id);
      List<Integer> events = new ArrayList<>();
      in.forEach(event -> events.add(event.index));
      Collections.sort(events); // merged sessions hold their events in merge order
      run.counted.addAll(events);
      if (run.ended || context.currentWatermark() != Long.MAX_VALUE) {
        long start = context.window() instanceof TimeWindow window ? window.getStart() : Long.MIN_VALUE;
        long last = context.window().maxTimestamp();
        boolean early = context.currentWatermark() < last;
        run.rows.add(new Row(run.current, key, start, last + 1, early, events));
      }
    }
  }

  static final class RecordLate extends ProcessFunction<Event, Integer> {
    private final int id;

    RecordLate(int id) {
      this.id = id;
    }

    @Override
    public void processElement(Event event, Context context, Collector<Integer> out) {
      RUNS.get(id).late.add(event.index);
    }
  }

  static void addPipeline(StreamExecutionEnvironment env, int id, boolean chained) {
    Run run = RUNS.get(id);
    int partitions = run.scenario.path("partitions").asInt(1);
    Duration maxDelay = optional(run.scenario, "maxDelay");
    List<Event> events = new ArrayList<>();
    for (int i = 0; i < run.length; i++) {
      JsonNode json = run.scenario.required("events").get(i);
      Event event = new Event();
      event.index = i;
      event.key = json.required("key").asText();
      event.time = required(json, "time").toMillis();
      event.partition = json.path("partition").asInt(0);
      check(event.partition >= 0 && event.partition < partitions, "no such partition: " + json);
      events.add(event);
    }

    TypeInformation<Event> type = Types.POJO(Event.class);
    WatermarkStrategy<Event> watermarks =
        WatermarkStrategy.<Event>forGenerator(
                context -> new LocalFlink.PerPartition<>(partitions, maxDelay, e -> e.partition))
            .withTimestampAssigner((event, previous) -> event.time);
    DataStream<Event> input = env.fromData(events, type).assignTimestampsAndWatermarks(watermarks);
    KeyedStream<Event, String> keyed =
        chained
            ? DataStreamUtils.reinterpretAsKeyedStream(
                input.transform("before", type, new Before(id)), e -> e.key, Types.STRING)
            : input.keyBy(e -> e.key, Types.STRING);
    addWindows(keyed, id);
  }

  static void addWindows(KeyedStream<Event, String> keyed, int id) {
    Run run = RUNS.get(id);
    OutputTag<Event> late = new OutputTag<>("late", keyed.getType());
    SingleOutputStreamOperator<Integer> rows =
        windowed(keyed, run.scenario)
            .allowedLateness(optional(run.scenario, "allowedLateness"))
            .sideOutputLateData(late)
            .process(new RecordRow<>(id), Types.INT);
    rows.transform("after", Types.INT, new After(id));
    rows.getSideOutput(late).process(new RecordLate(id), Types.INT);
  }

  static WindowedStream<Event, String, ?> windowed(KeyedStream<Event, String> keyed, JsonNode scenario) {
    JsonNode window = scenario.required("window");
    if (window.has("every")) {
      return keyed.window(GlobalWindows.create()).trigger(CountTrigger.of(window.get("every").asLong()));
    }
    // These read the real clock, so a scenario needs one window that holds both 1970 and today.
    if (scenario.path("clock").asText().equals("processing")) {
      return keyed.window(TumblingProcessingTimeWindows.of(required(window, "size")));
    }
    return keyed.window(assigner(window));
  }

  static WindowAssigner<Object, TimeWindow> assigner(JsonNode window) {
    return switch (window.required("type").asText()) {
      case "tumbling" ->
          TumblingEventTimeWindows.of(required(window, "size"), optional(window, "offset"));
      case "sliding" ->
          SlidingEventTimeWindows.of(
              required(window, "size"), required(window, "step"), optional(window, "offset"));
      case "session" -> EventTimeSessionWindows.withGap(required(window, "gap"));
      default -> throw new IllegalArgumentException("unknown window: " + window);
    };
  }

  static void execute(boolean chained) throws Exception {
    try (LocalFlink flink = new LocalFlink()) {
      for (int from = 0; from < RUNS.size(); from += PIPELINES_PER_JOB) {
        int to = Math.min(RUNS.size(), from + PIPELINES_PER_JOB);
        StreamExecutionEnvironment env = LocalFlink.environment();
        for (int id = from; id < to; id++) addPipeline(env, id, chained);
        JobGraph job = env.getStreamGraph().getJobGraph();
        check(!chained || job.getNumberOfVertices() == to - from, "a pipeline is not one task");
        flink.run(job);
      }
    }
    for (Run run : RUNS) {
      check(run.watermarkOut == Long.MAX_VALUE, "a pipeline did not reach the end of its input");
      for (int i = 0; i < run.length; i++) {
        check(
            run.late.contains(i) != run.counted.contains(i),
            "the late side output is not the events in no window: " + run.scenario);
      }
    }
  }

  /** Each prefix's rows must extend the last one's; the new rows are due to its last event. */
  static List<Row> rowsByPrefix(List<Run> prefixes) {
    List<Row> rows = new ArrayList<>();
    List<Row> before = List.of();
    for (Run run : prefixes) {
      check(before.equals(run.rows.subList(0, before.size())), "prefixes disagree");
      for (Row row : run.rows.subList(before.size(), run.rows.size())) {
        rows.add(row.stamped(run.length - 1));
      }
      before = run.rows;
    }
    return rows;
  }

  static ObjectNode toCase(String name, Run run, List<Row> rows) {
    JsonNode events = run.scenario.get("events");
    ObjectNode result = JSON.createObjectNode().put("name", name);
    result.set("scenario", run.scenario);
    ObjectNode expect = result.putObject("expect");
    ArrayNode outputs = expect.putArray("outputs");
    rows.sort( // stable, so ties stay in emission order
        Comparator.comparingInt(Row::after)
            .thenComparing(Row::key)
            .thenComparingLong(Row::start)
            .thenComparingLong(Row::end));
    for (Row row : rows) {
      ObjectNode json = outputs.addObject().put("after", row.after()).put("key", row.key());
      ArrayNode ids = json.put("startMs", row.start()).put("endMs", row.end()).putArray("events");
      row.events().forEach(i -> ids.add(events.get(i).required("id")));
      if (row.start() == Long.MIN_VALUE) { // the global window
        json.putNull("startMs").putNull("endMs").put("timing", row.early() ? "early" : "onTime");
      }
    }
    ArrayNode dropped = expect.putArray("dropped");
    run.late.forEach(i -> dropped.add(events.get(i).required("id")));
    return result;
  }

  public static void main(String[] args) throws Exception {
    boolean byPrefix = false;
    String stem = "flink-";
    for (String arg : args) {
      if (arg.equals("--by-prefix")) byPrefix = true;
      else if (arg.startsWith("--names=")) stem = arg.substring("--names=".length());
      else throw new IllegalArgumentException("usage: [--names=STEM] [--by-prefix] < scenarios");
    }

    List<String> names = new ArrayList<>();
    List<List<Run>> runsOfCase = new ArrayList<>();
    int unnamed = 0;
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = in.readLine()) != null; ) {
      if (line.isBlank()) continue;
      JsonNode json = JSON.readTree(line);
      JsonNode scenario = json.has("scenario") ? json.get("scenario") : json;
      check(scenario.path("engine").asText().equals("flink"), "not a flink scenario: " + line);
      int length = scenario.required("events").size();
      check(length > 0, "no events: " + line);
      names.add(json.has("name") ? json.get("name").asText() : "%s%04d".formatted(stem, ++unnamed));
      List<Run> runs = new ArrayList<>();
      for (int n = byPrefix ? 1 : length; n <= length; n++) runs.add(new Run(scenario, n));
      runsOfCase.add(runs);
      RUNS.addAll(runs);
    }

    execute(!byPrefix);

    PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    for (int i = 0; i < names.size(); i++) {
      List<Run> runs = runsOfCase.get(i);
      Run whole = runs.get(runs.size() - 1);
      out.println(toCase(names.get(i), whole, byPrefix ? rowsByPrefix(runs) : whole.rows));
    }
  }

  static Duration required(JsonNode json, String field) {
    Matcher match = DURATION.matcher(json.required(field).asText());
    check(match.matches(), "bad " + field + ": " + json.get(field));
    long amount = Long.parseLong(match.group(1));
    return match.group(2).equals("s") ? Duration.ofSeconds(amount) : Duration.ofMillis(amount);
  }

  static Duration optional(JsonNode json, String field) {
    return json.has(field) ? required(json, field) : Duration.ZERO;
  }

  static void check(boolean condition, String message) {
    if (!condition) throw new IllegalStateException(message);
  }
}
