package dev.arrestor.rules.closures;

import dev.arrestor.rules.testing.RuleTester;
import org.junit.jupiter.api.Test;

class GroupByKeyTest {
  private final RuleTester tester = RuleTester.of(GroupByKey.class);

  @Test
  void reportsGroupsThatAreOnlyReduced() {
    tester
        .check(
            """
        JavaPairRDD<String, Integer> sizes = sc.textFile("a").mapToPair(s -> new Tuple2<>(s, s.length()));
        sizes.groupByKey().map(pair -> { // expect: groupByKey
          Iterable<Integer> all = pair._2();
          int most = 0;
          for (int size : all) { most = Math.max(most, size); }
          return pair._1() + most;
        }).count();
        """)
        .only()
        .help("reduceByKey");
  }

  @Test
  void leavesGroupsThatAreNeededWhole() {
    tester.check(
        """
        JavaPairRDD<String, Integer> sizes = sc.textFile("a").mapToPair(s -> new Tuple2<>(s, s.length()));
        sizes.groupByKey().mapValues(all -> { String list = ""; for (int size : all) { list += size; } return list; }).count();
        JavaPairRDD<String, Iterable<Integer>> groups = sizes.groupByKey();
        groups.mapValues(all -> all.spliterator().estimateSize()).count();
        groups.saveAsTextFile("groups");
        """);
  }

  @Test
  void followsTheGroupsToEachUse() {
    tester.check(
        """
        JavaPairRDD<String, Integer> sizes = sc.textFile("a").mapToPair(s -> new Tuple2<>(s, s.length()));
        sizes.groupByKey().filter(pair -> pair._1.isEmpty()).values().foreach(all -> { // expect: groupByKey
          int sum = 0;
          for (Iterator<Integer> rest = all.iterator(); rest.hasNext(); ) { sum = sum + rest.next(); }
          System.out.println(sum);
        });
        sizes.groupByKey().filter(pair -> pair._2.spliterator().estimateSize() > 1).saveAsTextFile("large");
        """);
  }

  @Test
  void leavesLoopsThatNeedAnOrderOrTwoPasses() {
    tester.check(
        """
        JavaPairRDD<String, Integer> sizes = sc.textFile("a").mapToPair(s -> new Tuple2<>(s, s.length()));
        sizes.groupByKey().mapValues(all -> {
          int last = 0, jumps = 0;
          for (int size : all) { if (size > last + 5) { jumps++; } last = size; }
          return jumps;
        }).count();
        sizes.groupByKey().mapValues(all -> {
          int sum = 0, spread = 0;
          for (int size : all) { sum += size; }
          for (int size : all) { spread += Math.abs(size - sum); }
          return spread;
        }).count();
        sizes.groupByKey().mapValues(all -> {
          Set<Integer> seen = new HashSet<>();
          int kinds = 0;
          for (int size : all) { if (seen.add(size)) { kinds++; } }
          return kinds;
        }).count();
        """);
  }

  @Test
  void keepingAnyOneValueIsAReduction() {
    tester.check(
        """
        sc.textFile("a").mapToPair(s -> new Tuple2<>(s, s)).groupByKey().mapValues(all -> { // expect: groupByKey
          int sum = 0;
          String label = null;
          for (String name : all) { sum += name.length(); label = name; }
          return label + sum;
        }).count();
        """);
  }
}
