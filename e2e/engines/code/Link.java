import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** A Java harness's end of the JSON lines that harness.ts describes. A job's id is its package and its topic. */
public final class Link {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final PrintStream OUT = new PrintStream(System.out, true, StandardCharsets.UTF_8);

  interface Engine {
    /** Starts a job, and returns what stops it. */
    AutoCloseable start(String id, JsonNode job) throws Exception;
  }

  /** Tells the checker how many records the job's consumer has fetched, so that it can send the next. */
  public static final class Fetched implements ConsumerInterceptor<Object, Object> {
    public ConsumerRecords<Object, Object> onConsume(ConsumerRecords<Object, Object> records) {
      for (TopicPartition from : records.partitions()) say(from.topic(), "fetched", records.records(from).size());
      return records;
    }

    public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

    public void configure(Map<String, ?> settings) {}

    public void close() {}
  }

  static void say(String id, String what, Object value) {
    OUT.println(JSON.valueToTree(Map.of("id", id, what, value)).toString());
  }

  static void row(String id, String key, Long start, Long end, Object value) {
    Map<String, Object> row = new LinkedHashMap<>();
    row.put("key", key);
    row.put("start", start);
    row.put("end", end);
    row.put("value", value);
    say(id, "row", row);
  }

  static void fail(String id, Throwable problem) {
    problem.printStackTrace();
    while (problem.getCause() != null) problem = problem.getCause();
    say(id, "error", problem.toString());
  }

  /** Calls a function of the printed code, with as many of the arguments as it takes. */
  @SuppressWarnings("unchecked")
  static <T> T call(String id, String name, Object... arguments) throws Exception {
    Method method =
        Arrays.stream(Class.forName(id + ".WindowJob").getDeclaredMethods())
            .filter(one -> one.getName().equals(name))
            .findAny()
            .orElseThrow();
    method.setAccessible(true);
    return (T) method.invoke(null, Arrays.copyOf(arguments, method.getParameterCount()));
  }

  static void serve(Engine engine) throws Exception {
    Map<String, CompletableFuture<Void>> stops = new ConcurrentHashMap<>();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = in.readLine()) != null; ) {
      JsonNode job = JSON.readTree(line);
      String id = job.get("id").asText();
      CompletableFuture<Void> stop = stops.computeIfAbsent(id, any -> new CompletableFuture<>());
      if (job.has("stop")) stop.complete(null);
      else
        new Thread(() -> {
          try (AutoCloseable running = engine.start(id, job)) {
            stop.join();
          } catch (Throwable problem) {
            if (!stop.isDone()) fail(id, problem);
          }
        }).start();
    }
    Runtime.getRuntime().halt(0);
  }
}
