import java.util.Properties;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Windowed;

/** Runs each printed topology as an application of its own. No setting that bears on rows is changed. */
public final class Harness {
  public static void main(String[] args) throws Exception {
    Link.serve((id, job) -> {
      StreamsBuilder builder = new StreamsBuilder();
      KStream<Windowed<String>, Object> rows = Link.call(id, "rows", builder, id);
      rows.foreach((of, value) -> Link.row(id, of.key(), of.window().start(), of.window().end(), value));

      Properties config = new Properties();
      config.put("application.id", id);
      config.put("state.dir", id + "-state");
      config.put("bootstrap.servers", job.get("brokers").asText());
      config.put("main.consumer.interceptor.classes", Link.Fetched.class.getName());
      KafkaStreams streams = new KafkaStreams(builder.build(), config);
      streams.setUncaughtExceptionHandler(problem -> {
        Link.fail(id, problem);
        return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
      });
      streams.start();
      return streams;
    });
  }
}
