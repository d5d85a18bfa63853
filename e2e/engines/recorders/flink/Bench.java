import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamUtils;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/** Flink's throughput on a windowed count. See e2e/engines/README.md for the workload. */
public final class Bench {
  private static final int EVENTS = 5_000_000;
  private static final int REPEATS = 3;
  private static final String[] KEYS = new String[100];
  private static final LongAdder ROWS = new LongAdder();
  private static final LongAdder COUNTED = new LongAdder();

  static {
    Arrays.setAll(KEYS, i -> "k" + i);
  }

  /** MurmurHash3's finalizer, unsigned. */
  static long mix(int x) {
    x = (x ^ (x >>> 16)) * 0x85ebca6b;
    x = (x ^ (x >>> 13)) * 0xc2b2ae35;
    return Integer.toUnsignedLong(x ^ (x >>> 16));
  }

  static Tuple2<String, Long> event(long i) {
    return Tuple2.of(KEYS[(int) (mix(2 * (int) i) % 100)], 5000 + 100 * i - mix(2 * (int) i + 1) % 5000);
  }

  static final class Count implements AggregateFunction<Tuple2<String, Long>, Long, Long> {
    public Long createAccumulator() {
      return 0L;
    }

    public Long add(Tuple2<String, Long> event, Long count) {
      return count + 1;
    }

    public Long getResult(Long count) {
      return count;
    }

    public Long merge(Long a, Long b) {
      return a + b;
    }
  }

  static long millis(LocalFlink flink, WindowAssigner<Object, TimeWindow> assigner, boolean chained, int events)
      throws Exception {
    ROWS.reset();
    COUNTED.reset();
    StreamExecutionEnvironment env = LocalFlink.environment();
    env.getConfig().enableObjectReuse();
    DataStream<Tuple2<String, Long>> input =
        env.fromSequence(0, events - 1)
            .map(Bench::event, Types.TUPLE(Types.STRING, Types.LONG))
            .assignTimestampsAndWatermarks(
                WatermarkStrategy.<Tuple2<String, Long>>forGenerator(
                        context -> new LocalFlink.PerPartition<>(1, Duration.ofSeconds(5), e -> 0))
                    .withTimestampAssigner((event, previous) -> event.f1));
    (chained
            ? DataStreamUtils.reinterpretAsKeyedStream(input, e -> e.f0, Types.STRING)
            : input.keyBy(e -> e.f0, Types.STRING))
        .window(assigner)
        .aggregate(new Count())
        .flatMap(
            (Long count, Collector<Long> out) -> {
              ROWS.increment();
              COUNTED.add(count);
            },
            Types.LONG);
    return flink.run(env.getStreamGraph().getJobGraph()).getNetRuntime();
  }

  public static void main(String[] args) throws Exception {
    Duration minute = Duration.ofSeconds(60);
    Map<String, WindowAssigner<Object, TimeWindow>> windows = new LinkedHashMap<>();
    windows.put("tumbling 60s", TumblingEventTimeWindows.of(minute));
    windows.put("sliding 60s/10s", SlidingEventTimeWindows.of(minute, Duration.ofSeconds(10)));
    windows.put("session 30s", EventTimeSessionWindows.withGap(Duration.ofSeconds(30)));
    try (LocalFlink flink = new LocalFlink()) {
      for (var window : windows.entrySet()) {
        for (boolean chained : new boolean[] {true, false}) {
          millis(flink, window.getValue(), chained, EVENTS / 5); // warm up
          long[] times = new long[REPEATS];
          for (int i = 0; i < REPEATS; i++) times[i] = millis(flink, window.getValue(), chained, EVENTS);
          Arrays.sort(times);
          System.out.printf(
              "%-16s %-8s median %8d events/s  job ms %s  rows %d  sum of counts %d%n",
              window.getKey(), chained ? "chained" : "keyBy", EVENTS * 1000L / times[REPEATS / 2],
              Arrays.toString(times), ROWS.sum(), COUNTED.sum());
        }
      }
    }
  }
}
