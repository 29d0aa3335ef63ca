import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import org.apache.kafka.clients.admin.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * Kafka's own producer, consumer and admin client, behind one JSON line a call on standard input
 * and one a reply on standard output. Calls run side by side. client.go is the other end.
 */
public final class Driver {
  record Header(String key, byte[] value) {}

  record Message(Integer partition, long offset, long timestamp, boolean logAppendTime, byte[] key, byte[] value, List<Header> headers) {}

  record Call(long id, String op, Map<String, Object> config, String name, int partition, long start, long end, List<Message> messages) {}

  private static final ObjectMapper JSON = new ObjectMapper().enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS);
  private static final Map<Map<String, Object>, Admin> ADMINS = new ConcurrentHashMap<>();
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  public static void main(String[] args) throws Exception {
    try {
      var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
      var threads = Executors.newCachedThreadPool();
      for (String line; (line = input.readLine()) != null; ) {
        Call call = JSON.readValue(line, Call.class);
        threads.submit(() -> reply(call));
      }
    } catch (Exception e) {
      e.printStackTrace();
    }
    Runtime.getRuntime().halt(0);
  }

  private static Void reply(Call call) throws Exception {
    byte[] line;
    try {
      line = JSON.writeValueAsBytes(Map.of("id", call.id, "result", answer(call)));
    } catch (Throwable thrown) {
      Throwable e = thrown instanceof ExecutionException ? thrown.getCause() : thrown;
      line = JSON.writeValueAsBytes(Map.of("id", call.id, "error", Map.of("code", codeOf(e), "message", e.toString())));
    }
    synchronized (System.out) {
      System.out.write(line);
      System.out.println();
    }
    return null;
  }

  private static String codeOf(Throwable e) {
    if (e instanceof SslAuthenticationException) return "TLS";
    if (e instanceof OffsetOutOfRangeException) return Errors.OFFSET_OUT_OF_RANGE.name();
    Errors known = Errors.forException(e);
    if (known != Errors.UNKNOWN_SERVER_ERROR) return known.name();
    return e.getCause() == null ? "" : codeOf(e.getCause());
  }

  private static Object answer(Call call) throws Exception {
    if (call.op.equals("produce")) return produce(call);
    if (call.op.equals("read")) return read(call);
    Admin admin = ADMINS.computeIfAbsent(call.config, Admin::create);
    return switch (call.op) {
      case "offset" -> offset(admin, call);
      case "brokers" -> admin.describeCluster().nodes().get().stream().map(n -> Map.of("id", n.id(), "address", n.host() + ":" + n.port())).toList();
      case "topics" -> admin.listTopics().names().get();
      case "partitions" -> partitions(admin, call);
      case "groups" -> admin.listConsumerGroups().all().get().stream().map(g -> g.groupId()).toList();
      case "group" -> group(admin, call);
      case "committed" -> committed(admin, call);
      default -> throw new IllegalArgumentException(call.op);
    };
  }

  private static Object produce(Call call) throws Exception {
    try (var producer = new KafkaProducer<>(call.config, new ByteArraySerializer(), new ByteArraySerializer())) {
      var sent = new ArrayList<Future<RecordMetadata>>();
      for (Message m : call.messages) {
        var record = new ProducerRecord<>(call.name, m.partition, m.timestamp == 0 ? null : m.timestamp, m.key, m.value);
        if (m.headers != null) for (Header h : m.headers) record.headers().add(h.key, h.value);
        sent.add(producer.send(record));
      }
      producer.flush();
      var places = new ArrayList<Object>();
      for (var one : sent) places.add(Map.of("partition", one.get().partition(), "offset", one.get().offset()));
      return places;
    }
  }

  private static Object read(Call call) throws TimeoutException {
    var partition = new TopicPartition(call.name, call.partition);
    var messages = new ArrayList<Message>();
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    try (var consumer = new KafkaConsumer<>(call.config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      consumer.assign(List.of(partition));
      consumer.seek(partition, call.start);
      while (consumer.position(partition) < call.end) {
        if (System.nanoTime() > deadline) throw new TimeoutException("the read stopped at offset " + consumer.position(partition));
        for (var r : consumer.poll(Duration.ofMillis(20))) {
          if (r.offset() >= call.end) break;
          var headers = new ArrayList<Header>();
          r.headers().forEach(h -> headers.add(new Header(h.key(), h.value())));
          messages.add(new Message(r.partition(), r.offset(), r.timestamp(), r.timestampType() == TimestampType.LOG_APPEND_TIME, r.key(), r.value(), headers));
        }
      }
    }
    return messages;
  }

  private static Object offset(Admin admin, Call call) throws Exception {
    var partition = new TopicPartition(call.name, call.partition);
    var spec = call.start == -2 ? OffsetSpec.earliest() : call.start == -1 ? OffsetSpec.latest() : OffsetSpec.forTimestamp(call.start);
    var isolation = "read_committed".equals(call.config.get("isolation.level")) ? IsolationLevel.READ_COMMITTED : IsolationLevel.READ_UNCOMMITTED;
    return admin.listOffsets(Map.of(partition, spec), new ListOffsetsOptions(isolation)).partitionResult(partition).get().offset();
  }

  private static Object partitions(Admin admin, Call call) throws Exception {
    return admin.describeTopics(List.of(call.name)).allTopicNames().get().get(call.name).partitions().stream()
        .map(p -> Map.of("id", p.partition(), "leader", p.leader().id(), "replicas", p.replicas().stream().map(n -> n.id()).toList()))
        .toList();
  }

  private static Object group(Admin admin, Call call) throws Exception {
    var group = admin.describeConsumerGroups(List.of(call.name)).all().get().get(call.name);
    var members = group.members().stream()
        .map(m -> Map.of("clientID", m.clientId(), "partitions", m.assignment().topicPartitions().stream().map(TopicPartition::partition).sorted().toList()))
        .toList();
    return Map.of("state", group.state().toString(), "assignor", group.partitionAssignor(), "members", members);
  }

  private static Object committed(Admin admin, Call call) throws Exception {
    return admin.listConsumerGroupOffsets(call.name).partitionsToOffsetAndMetadata().get().entrySet().stream()
        .map(e -> Map.of("partition", e.getKey().partition(), "offset", e.getValue().offset()))
        .toList();
  }
}
