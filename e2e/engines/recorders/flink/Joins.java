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
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.FlatJoinFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ArrayNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.triggers.Trigger;
import org.apache.flink.streaming.api.windowing.triggers.TriggerResult;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.streaming.runtime.streamrecord.LatencyMarker;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

/**
 * Reads join scenarios (JSON Lines), runs each through Flink, writes cases. See e2e/engines/README.md.
 *
 * <p>Each scenario is an ordinary two-source job built with intervalJoin() or join(). The sources
 * take turns: one sends an event, then its watermark, then a latency marker down the same ordered
 * channel, and nobody sends again until that marker has come out of the join.
 */
public final class Joins {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final TypeInformation<Event> EVENT = Types.POJO(Event.class);
  private static final int PIPELINES_PER_JOB = 25;
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  /** The cluster shares this JVM, so operators find their recording here by number. */
  private static final List<Run> RUNS = Collections.synchronizedList(new ArrayList<>());

  /** A Flink POJO. */
  public static final class Event {
    public int index;
    public String key;
    public long time;
    public String side;
  }

  /** The window is null for an interval join. */
  record Pair(int after, int left, int right, TimeWindow window) {}

  /** One scenario, whose turn it is, and what came out of the join. */
  static final class Run {
    final String name;
    final JsonNode scenario;
    final int length;
    final List<Pair> pairs = new ArrayList<>();
    final Set<Integer> dropped = new TreeSet<>();
    TimeWindow firing;
    volatile int turn;

    Run(String name, JsonNode scenario) {
      this.name = name;
      this.scenario = scenario;
      this.length = scenario.required("events").size();
    }

    synchronized void await(int index) throws InterruptedException {
      long deadline = System.nanoTime() + PATIENCE.toNanos();
      while (turn < index) {
        Oracle.check(System.nanoTime() < deadline, name + " is stuck at event " + turn);
        wait(1000);
      }
    }

    synchronized void advance() {
      turn++;
      notifyAll();
    }

    void pair(Event left, Event right) {
      if (turn < length) { // not the flush at the end of input
        pairs.add(new Pair(turn, left.index, right.index, firing));
      }
    }
  }

  /** Sits after a source and lets its side's events through, each on its turn. */
  static final class Gate extends AbstractStreamOperator<Event>
      implements OneInputStreamOperator<Event, Event> {
    private final int id;
    private final String side;

    Gate(int id, String side) {
      this.id = id;
      this.side = side;
    }

    @Override
    public void processElement(StreamRecord<Event> record) throws Exception {
      if (!record.getValue().side.equals(side)) return;
      RUNS.get(id).await(record.getValue().index);
      output.collect(record); // the chained operator after this one also sends the watermark
      output.emitLatencyMarker(new LatencyMarker(0, getOperatorID(), 0));
    }

    /** Only the end of input comes here. Hold it back, or this side would stop counting. */
    @Override
    public void processWatermark(Watermark mark) throws Exception {
      Run run = RUNS.get(id);
      run.await(run.length);
      super.processWatermark(mark);
    }
  }

  /** Sits after the join and passes the turn on. */
  static final class After extends AbstractStreamOperator<Integer>
      implements OneInputStreamOperator<Integer, Integer> {
    private final int id;

    After(int id) {
      this.id = id;
    }

    @Override
    public void processElement(StreamRecord<Integer> record) {}

    @Override
    public void processLatencyMarker(LatencyMarker marker) {
      RUNS.get(id).advance();
    }
  }

  /**
   * Leaves every decision to the window's default trigger. A window join has no late output and
   * does not show its window to the join function, so both facts are noted here.
   */
  static final class Watch extends Trigger<Object, TimeWindow> {
    private final int id;
    private final Trigger<Object, TimeWindow> real;

    Watch(int id, Trigger<Object, TimeWindow> real) {
      this.id = id;
      this.real = real;
    }

    private TriggerResult note(TimeWindow window, TriggerResult result) {
      if (result.isFire()) RUNS.get(id).firing = window;
      return result;
    }

    @Override
    public TriggerResult onElement(Object event, long time, TimeWindow window, TriggerContext context)
        throws Exception {
      Run run = RUNS.get(id);
      run.dropped.remove(run.turn); // a window took it
      return note(window, real.onElement(event, time, window, context));
    }

    @Override
    public TriggerResult onEventTime(long time, TimeWindow window, TriggerContext context) throws Exception {
      return note(window, real.onEventTime(time, window, context));
    }

    @Override
    public TriggerResult onProcessingTime(long time, TimeWindow window, TriggerContext context) throws Exception {
      return note(window, real.onProcessingTime(time, window, context));
    }

    @Override
    public boolean canMerge() {
      return real.canMerge();
    }

    @Override
    public void onMerge(TimeWindow window, OnMergeContext context) throws Exception {
      real.onMerge(window, context);
    }

    @Override
    public void clear(TimeWindow window, TriggerContext context) throws Exception {
      real.clear(window, context);
    }
  }

  static DataStream<Event> input(StreamExecutionEnvironment env, int id, List<Event> events, String side) {
    Duration maxDelay = Oracle.optional(RUNS.get(id).scenario.path("maxDelay"), side);
    return env.fromData(events, EVENT)
        .transform("gate", EVENT, new Gate(id, side))
        .assignTimestampsAndWatermarks(
            WatermarkStrategy.<Event>forGenerator(context -> new LocalFlink.PerPartition<>(1, maxDelay, e -> 0))
                .withTimestampAssigner((event, previous) -> event.time));
  }

  static DataStream<Integer> intervalJoin(int id, JsonNode join, DataStream<Event> left, DataStream<Event> right) {
    Oracle.check(!RUNS.get(id).scenario.has("allowedLateness"), "an interval join has no allowedLateness");
    OutputTag<Event> lateLeft = new OutputTag<>("late-left", EVENT);
    OutputTag<Event> lateRight = new OutputTag<>("late-right", EVENT);
    SingleOutputStreamOperator<Integer> joined =
        left.keyBy(e -> e.key, Types.STRING)
            .intervalJoin(right.keyBy(e -> e.key, Types.STRING))
            .between(Oracle.required(join, "lower"), Oracle.required(join, "upper"))
            .sideOutputLeftLateData(lateLeft)
            .sideOutputRightLateData(lateRight)
            .process(
                new ProcessJoinFunction<Event, Event, Integer>() {
                  @Override
                  public void processElement(Event l, Event r, Context context, Collector<Integer> out) {
                    RUNS.get(id).pair(l, r);
                  }
                },
                Types.INT);
    for (OutputTag<Event> late : List.of(lateLeft, lateRight)) {
      joined
          .getSideOutput(late)
          .process(
              new ProcessFunction<Event, Integer>() {
                @Override
                public void processElement(Event event, Context context, Collector<Integer> out) {
                  RUNS.get(id).dropped.add(event.index);
                }
              },
              Types.INT)
          .transform("after", Types.INT, new After(id)); // a marker leaves by any one of the outputs
    }
    return joined;
  }

  static DataStream<Integer> windowJoin(int id, JsonNode join, DataStream<Event> left, DataStream<Event> right) {
    Run run = RUNS.get(id);
    for (int i = 0; i < run.length; i++) run.dropped.add(i); // until a window takes it
    WindowAssigner<Object, TimeWindow> assigner = Oracle.assigner(join.required("window"));
    FlatJoinFunction<Event, Event, Integer> record = (l, r, out) -> RUNS.get(id).pair(l, r);
    return left.join(right)
        .where(e -> e.key, Types.STRING)
        .equalTo(e -> e.key, Types.STRING)
        .window(assigner)
        .trigger(new Watch(id, assigner.getDefaultTrigger()))
        .allowedLateness(Oracle.optional(run.scenario, "allowedLateness"))
        .apply(record, Types.INT);
  }

  static void addPipeline(StreamExecutionEnvironment env, int id) {
    JsonNode scenario = RUNS.get(id).scenario;
    List<Event> events = new ArrayList<>();
    for (JsonNode json : scenario.required("events")) {
      Event event = new Event();
      event.index = events.size();
      event.key = json.required("key").asText();
      event.time = Oracle.required(json, "time").toMillis();
      event.side = json.required("side").asText();
      Oracle.check(event.side.equals("left") || event.side.equals("right"), "no such side: " + json);
      events.add(event);
    }
    DataStream<Event> left = input(env, id, events, "left");
    DataStream<Event> right = input(env, id, events, "right");
    JsonNode join = scenario.required("join");
    DataStream<Integer> joined =
        switch (join.required("type").asText()) {
          case "interval" -> intervalJoin(id, join, left, right);
          case "window" -> windowJoin(id, join, left, right);
          default -> throw new IllegalArgumentException("unknown join: " + join);
        };
    joined.transform("after", Types.INT, new After(id));
  }

  static ObjectNode toCase(Run run) {
    JsonNode events = run.scenario.get("events");
    ObjectNode result = JSON.createObjectNode().put("name", run.name);
    result.set("scenario", run.scenario);
    ObjectNode expect = result.putObject("expect");
    ArrayNode pairs = expect.putArray("pairs");
    run.pairs.sort(
        Comparator.comparingInt(Pair::after)
            .thenComparingInt(Pair::left)
            .thenComparingInt(Pair::right)
            .thenComparingLong(pair -> pair.window() == null ? 0 : pair.window().getStart()));
    for (Pair pair : run.pairs) {
      ObjectNode json = pairs.addObject().put("after", pair.after());
      json.set("left", events.get(pair.left()).required("id"));
      json.set("right", events.get(pair.right()).required("id"));
      if (pair.window() != null) json.put("startMs", pair.window().getStart()).put("endMs", pair.window().getEnd());
    }
    ArrayNode dropped = expect.putArray("dropped");
    run.dropped.forEach(i -> dropped.add(events.get(i).required("id")));
    return result;
  }

  public static void main(String[] args) throws Exception {
    String stem = "flink-join-";
    for (String arg : args) {
      if (arg.startsWith("--names=")) stem = arg.substring("--names=".length());
      else throw new IllegalArgumentException("usage: --joins [--names=STEM] < scenarios");
    }

    int unnamed = 0;
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = in.readLine()) != null; ) {
      if (line.isBlank()) continue;
      JsonNode json = JSON.readTree(line);
      JsonNode scenario = json.has("scenario") ? json.get("scenario") : json;
      Oracle.check(scenario.path("engine").asText().equals("flink"), "not a flink scenario: " + line);
      Oracle.check(scenario.path("kind").asText().equals("join"), "not a join scenario: " + line);
      Oracle.check(scenario.required("events").size() > 0, "no events: " + line);
      RUNS.add(new Run(json.has("name") ? json.get("name").asText() : "%s%04d".formatted(stem, ++unnamed), scenario));
    }

    try (LocalFlink flink = new LocalFlink()) {
      for (int from = 0; from < RUNS.size(); from += PIPELINES_PER_JOB) {
        int to = Math.min(RUNS.size(), from + PIPELINES_PER_JOB);
        StreamExecutionEnvironment env = LocalFlink.environment();
        env.setBufferTimeout(0); // send at once: a source that waits its turn fills no buffer
        for (int id = from; id < to; id++) addPipeline(env, id);
        var job = env.getStreamGraph().getJobGraph();
        Oracle.check(job.getNumberOfVertices() == 3 * (to - from), "a pipeline is not two sources and a join");
        flink.run(job);
      }
    }

    PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    for (Run run : RUNS) {
      Oracle.check(run.turn == run.length, run.name + " did not take one turn per event");
      out.println(toCase(run));
    }
  }
}
