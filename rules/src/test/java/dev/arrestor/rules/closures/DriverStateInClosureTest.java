package dev.arrestor.rules.closures;

import dev.arrestor.rules.testing.Fixture;
import dev.arrestor.rules.testing.RuleTester;
import org.junit.jupiter.api.Test;

class DriverStateInClosureTest {
  private final RuleTester tester = RuleTester.of(DriverStateInClosure.class);

  @Test
  void reportsChangesThatTheDriverReads() {
    tester
        .check(
            """
        private int widest;
        static long lines;
        String run(JavaRDD<String> rows) {
          AtomicLong seen = new AtomicLong();
          Map<String, Integer> counts = new HashMap<>();
          rows.foreach(row -> {
            seen.incrementAndGet(); // expect: incrementAndGet
            note(counts, row);
            widest = Math.max(widest, row.length()); // expect
            lines += 1; // expect: lines
          });
          return seen.get() + " " + counts + widest + lines;
        }
        static void note(Map<String, Integer> into, String row) { into.merge(row, 1, Integer::sum); } // expect: merge
        """)
        .get(0)
        .message("seen");
  }

  @Test
  void leavesCachesAndStateThatIsNotReadAgain() {
    tester.check(
        """
        static Pattern word;
        static Pattern word() { if (word == null) { word = Pattern.compile("w+"); } return word; }
        boolean run(JavaRDD<String> rows) {
          Set<String> seenInTask = new HashSet<>();
          rows.filter(row -> seenInTask.add(row) && word().matcher(row).find()).count();
          return word().matcher("w").find();
        }
        """);
  }

  @Test
  void aLaterChangeByTheDriverMakesNoCache() {
    tester.check(
        """
        List<String> bad = new ArrayList<>();
        sc.textFile("a").foreach(line -> Collections.addAll(bad, line)); // expect: addAll
        System.out.println(bad);
        bad.clear();
        Map<String, Integer> sizes = new HashMap<>();
        sc.textFile("a").map(line -> sizes.computeIfAbsent(line, String::length)).count();
        System.out.println(sizes.computeIfAbsent("a", String::length));
        """);
  }

  @Test
  void seesAnObjectWhoseClassKnowsNothingOfSpark() {
    tester.check(
        Fixture.of(
                """
        Totals totals = new Totals();
        sc.textFile("a").foreach(line -> totals.count());
        System.out.println(totals.lines());
        """)
            .file(
                "Totals.java",
                """
        class Totals implements java.io.Serializable {
          private long lines;
          void count() { lines++; } // expect
          long lines() { return lines; }
        }
        """));
  }

  @Test
  void leavesASettingThatExecutorsRestoreForThemselves() {
    tester.check(
        """
        static boolean trace;
        static boolean found;
        static int widest;
        static void restore(String text) { trace = Boolean.parseBoolean(text); }
        static String run(JavaRDD<String> rows) {
          String shipped = "" + trace;
          found = false;
          widest = 0;
          rows.foreach(row -> {
            restore(shipped);
            if (row.isEmpty()) { found = true; } // expect: found
            if (row.length() > widest) { widest = row.length(); } // expect: widest
            if (trace) { System.out.println(widest); }
          });
          return trace + " " + found + widest;
        }
        """);
  }

  @Test
  void leavesPropertiesThatATaskAdjustsForItself() {
    tester.check(
        """
        Properties settings = new Properties();
        sc.textFile("a").foreachPartition(rows -> {
          settings.put("user", "task");
          DriverManager.getConnection("jdbc:x", settings).commit();
        });
        System.out.println(settings.getProperty("host"));
        """);
  }
}
