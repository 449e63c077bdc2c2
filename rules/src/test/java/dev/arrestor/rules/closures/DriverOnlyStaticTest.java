package dev.arrestor.rules.closures;

import dev.arrestor.rules.testing.RuleTester;
import org.junit.jupiter.api.Test;

class DriverOnlyStaticTest {
  private final RuleTester tester = RuleTester.of(DriverOnlyStatic.class);

  @Test
  void reportsAFieldThatAnotherJobSets() {
    tester
        .check(
            """
        static String region = "eu";
        public static void configure(String[] args) { region = args[0]; }
        static class InRegion implements Function<String, Boolean> {
          public Boolean call(String row) { return row.startsWith(region); } // expect: region
        }
        long run(JavaRDD<String> rows) { return rows.filter(new InRegion()).count(); }
        """)
        .only()
        .message("assigns", "region");
  }

  @Test
  void leavesFieldsThatExecutorsAlsoSet() {
    tester.check(
        """
        static String region;
        static void configure(String value) { region = value; }
        long run(JavaRDD<String> rows, String wanted) {
          configure(wanted);
          return rows.filter(row -> { configure(wanted); return row.startsWith(region); }).count();
        }
        """);
  }

  @Test
  void leavesAFieldThatItsAccessorSets() {
    tester.check(
        """
        static boolean loaded;
        static String region;
        static String region() {
          if (!loaded) { region = System.getenv("REGION"); loaded = true; }
          return region;
        }
        static long run(JavaRDD<String> rows) {
          System.out.println(region());
          return rows.filter(row -> row.equals(region())).count();
        }
        """);
  }

  @Test
  void leavesAnAssignmentOnAnotherPath() {
    tester.check(
        """
        static int factor = 1;
        static int shift;
        static boolean load() {
          if (!new java.io.File("saved").exists()) { return false; }
          factor = 4;
          return true;
        }
        static void run(JavaRDD<Integer> sizes, boolean dry) {
          if (load()) {
            sizes.map(size -> size / factor).count(); // expect: factor
          } else {
            sizes.map(size -> size * factor).count();
          }
          if (dry) { shift = 2; } else { sizes.map(size -> size + shift).count(); }
        }
        """);
  }

  @Test
  void leavesAFieldThatIsSetOnlyAfterTheFunctionHasRun() {
    tester.check(
        """
        static int least = 3;
        static int most = 9;
        static void run(JavaSparkContext sc, int given) {
          sc.textFile("a").filter(row -> row.length() > least).saveAsTextFile("b");
          JavaRDD<String> brief = sc.textFile("a").filter(row -> row.length() < most); // expect: most
          brief.count();
          least = given;
          most = given;
          brief.saveAsTextFile("c");
        }
        """);
  }

  @Test
  void reportsAMapThatAConstructorFills() {
    tester.check(
        """
        static Map<String, String> settings = new HashMap<>();
        static class Job {
          final String path;
          Job(String path) { this.path = path; settings.put("path", path); }
          void run(JavaSparkContext sc) {
            sc.textFile(path).map(row -> settings.get(row)).count(); // expect: settings
          }
        }
        static Map<String, String> known = new HashMap<>();
        static class Registry { Registry() { known.put("a", "b"); } }
        static final Registry REGISTRY = new Registry();
        long count(JavaRDD<String> rows) { return rows.map(row -> known.get(row)).count(); }
        """);
  }
}
