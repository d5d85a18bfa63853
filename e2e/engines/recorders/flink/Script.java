import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkGeneratorSupplier;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource.NumberSequenceSplit;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.util.clock.ManualClock;
import org.apache.flink.util.clock.RelativeClock;

/**
 * A source that plays a scenario's steps, with a split for each partition as Kafka's has. Flink makes and
 * combines the splits' watermarks itself. The script only sets the clock that they read, and chooses which
 * rounds of Flink's watermark timer reach them. It all happens on the task's one thread.
 */
final class Script implements SourceReader<Long, NumberSequenceSplit> {
  private static final Map<Integer, Script> PLAYING = new ConcurrentHashMap<>();

  private final Oracle.Run run;
  private final int partitions;
  /** 0 stands for a timer that never rests. */
  private final long intervalMs;
  private final Queue<Consumer<ReaderOutput<Long>>> moves = new ArrayDeque<>();
  /** The instants at which a timer that never rests could find something new. */
  private final TreeSet<Long> instants = new TreeSet<>();
  // Flink takes a clock reading of 0 for "not set".
  private final ManualClock clock = new ManualClock(1);
  private CompletableFuture<Void> roundDone = CompletableFuture.completedFuture(null);
  private int round;
  private long plannedMs;

  private Script(Oracle.Run run) {
    this.run = run;
    partitions = run.scenario.path("partitions").asInt(1);
    intervalMs = Oracle.optional(run.scenario.path("watermark"), "interval").toMillis();
    JsonNode steps = run.scenario.required("events");
    plannedMs = arrivalOf(steps.get(0));
    for (int p = 0; p < partitions; p++) {
      String split = "p" + p;
      moves.add(output -> output.createOutputForSplit(split));
    }
    settle();
    for (int index = 0; index < steps.size(); index++) plan(index, steps.get(index));
  }

  private static long arrivalOf(JsonNode event) {
    return Oracle.required(event, event.has("arrival") ? "arrival" : "time").toMillis();
  }

  private void plan(int index, JsonNode step) {
    moves.add(output -> run.current = index);
    if (step.has("end")) {
      moves.add(output -> run.ended = true);
    } else if (step.has("wait")) {
      passTo(plannedMs + Oracle.required(step, "wait").toMillis());
    } else {
      passTo(Math.max(plannedMs, arrivalOf(step)));
      String split = "p" + step.path("partition").asInt(0);
      long time = Oracle.required(step, "time").toMillis();
      moves.add(output -> output.createOutputForSplit(split).collect((long) index, time));
      settle();
    }
  }

  /** One round sends the watermark and sees that there was an event; the next starts to time the silence. */
  private void settle() {
    if (intervalMs > 0) return;
    tick();
    tick();
    long timeoutMs = Oracle.optional(run.scenario, "idleTimeout").toMillis();
    for (int off = -1; off <= 1; off++) instants.add(plannedMs + timeoutMs + off);
  }

  private void passTo(long untilMs) {
    for (Long next; (next = nextTick()) != null && next <= untilMs; tick()) setClock(next);
    setClock(untilMs);
  }

  private Long nextTick() {
    if (intervalMs == 0) return instants.higher(plannedMs);
    return (Math.floorDiv(plannedMs, intervalMs) + 1) * intervalMs;
  }

  private void setClock(long nowMs) {
    long byMs = nowMs - plannedMs;
    plannedMs = nowMs;
    moves.add(output -> clock.advanceTime(Duration.ofMillis(byMs)));
  }

  private void tick() {
    moves.add(
        output -> {
          round++;
          roundDone = new CompletableFuture<>();
        });
  }

  @Override
  public InputStatus pollNext(ReaderOutput<Long> output) {
    while (roundDone.isDone() && !moves.isEmpty()) moves.remove().accept(output);
    if (!roundDone.isDone()) return InputStatus.NOTHING_AVAILABLE;
    for (int p = 0; p < partitions; p++) output.releaseOutputForSplit("p" + p);
    return InputStatus.END_OF_INPUT;
  }

  @Override
  public CompletableFuture<Void> isAvailable() {
    return roundDone;
  }

  @Override
  public void start() {}

  @Override
  public List<NumberSequenceSplit> snapshotState(long checkpoint) {
    return List.of();
  }

  @Override
  public void addSplits(List<NumberSequenceSplit> splits) {}

  @Override
  public void notifyNoMoreSplits() {}

  @Override
  public void close() {}

  /** Sends the index of each event. Flink's number source lends the parts that a script has no use for. */
  static NumberSequenceSource source(int id) {
    return new NumberSequenceSource(0, 0) {
      @Override
      public SourceReader<Long, NumberSequenceSplit> createReader(SourceReaderContext context) {
        return PLAYING.computeIfAbsent(id, own -> new Script(Oracle.RUNS.get(own)));
      }
    };
  }

  static WatermarkStrategy<Long> onItsClock(int id, WatermarkStrategy<Long> strategy) {
    return context -> PLAYING.get(id).generator(strategy, context);
  }

  private WatermarkGenerator<Long> generator(
      WatermarkStrategy<Long> strategy, WatermarkGeneratorSupplier.Context context) {
    WatermarkGenerator<Long> flinks =
        strategy.createWatermarkGenerator(
            new WatermarkGeneratorSupplier.Context() {
              @Override
              public MetricGroup getMetricGroup() {
                return context.getMetricGroup();
              }

              @Override
              public RelativeClock getInputActivityClock() {
                return clock;
              }
            });
    return new WatermarkGenerator<>() {
      private int lastRound;

      @Override
      public void onEvent(Long index, long time, WatermarkOutput output) {
        flinks.onEvent(index, time, output);
      }

      @Override
      public void onPeriodicEmit(WatermarkOutput output) {
        if (lastRound == round) return;
        lastRound = round;
        flinks.onPeriodicEmit(output);
        roundDone.complete(null);
      }
    };
  }
}
