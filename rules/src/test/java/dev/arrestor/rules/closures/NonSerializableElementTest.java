package dev.arrestor.rules.closures;

import dev.arrestor.rules.testing.Fixture;
import dev.arrestor.rules.testing.RuleTester;
import org.junit.jupiter.api.Test;

class NonSerializableElementTest {
  private final RuleTester tester = RuleTester.of(NonSerializableElement.class);

  @Test
  void reportsWhereSparkMustWriteTheElements() {
    tester
        .check(
            """
        static class Box { String label; }
        static class Crate implements Serializable { Box inner; }
        void shuffled(JavaRDD<Box> boxes) { boxes.repartition(4).count(); } // expect: repartition
        void stored(JavaRDD<Crate> crates) { crates.persist(StorageLevel.DISK_ONLY()); } // expect: persist
        void returned(JavaRDD<String> labels) { labels.mapToPair(s -> new Tuple2<>(s, new Box())).first(); } // expect: first
        """)
        .get(1)
        .message("Box", "not Serializable");
  }

  @Test
  void leavesElementsThatStayObjects() {
    tester.check(
        """
        static class Box { String label; }
        static class Tag extends Exception {}
        void cached(JavaRDD<Box> boxes) { boxes.cache().coalesce(2).map(box -> box.label).collect(); }
        void summed(JavaPairRDD<String, Box> boxes) { boxes.aggregateByKey(0, (n, box) -> n + 1, Integer::sum).collect(); }
        void inherited(JavaRDD<Tag> tags) { tags.collect(); }
        """);
  }

  @Test
  void kryoTakesAnyClassButNoRecord() {
    tester
        .toml("[spark]\n\"spark.serializer\" = \"org.apache.spark.serializer.KryoSerializer\"")
        .check(
            """
        static class Box {}
        record Lid(int size) implements Serializable {}
        void run(JavaRDD<Box> boxes, JavaRDD<Lid> lids) {
          boxes.collect();
          lids.collect(); // expect: collect
        }
        """)
        .only()
        .message("Kryo");
  }

  @Test
  void kryoThatSharedCodeSetsUpMayHoldWhereNoSessionIsInSight() {
    tester.check(
        Fixture.empty()
            .file(
                "shop/Sessions.java",
                """
  package shop;
  class Sessions {
    static SparkSession start() {
      return SparkSession.builder()
          .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer").getOrCreate();
    }
  }
  """)
            .file(
                "shop/Job.java",
                """
  package shop;
  class Job {
    static class Box {}
    public static void main(String[] args) { Sessions.start().range(1).show(); }
    void step(JavaRDD<Box> boxes) { boxes.collect(); SparkSession.builder().getOrCreate(); }
  }
  """));
  }
}
