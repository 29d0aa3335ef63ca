import java.io.File;
import java.io.IOException;
import java.io.OutputStream;

/**
 * Runs Kafka for as long as standard input stays open. The program that started it holds the
 * other end, so however that program dies, the broker ends and takes the cluster's folder along.
 */
public final class Node {
  public static void main(String[] args) {
    File properties = new File(args[0]), cluster = new File(args[1]);
    Thread watch = new Thread(() -> {
      try {
        System.in.transferTo(OutputStream.nullOutputStream());
      } catch (IOException closed) {
        // as good as the end of the input
      }
      // Kafka's threads may add a file to a folder that has just been emptied.
      for (int tries = 0; tries < 10 && cluster.exists(); tries++) delete(cluster);
      Runtime.getRuntime().halt(0);
    });
    watch.setDaemon(true);
    watch.start();
    kafka.Kafka.main(new String[] {properties.getPath()});
  }

  private static void delete(File file) {
    File[] children = file.listFiles();
    if (children != null) for (File child : children) delete(child);
    file.delete();
  }
}
