package dev.arrestor.rules.closures;

import dev.arrestor.rules.testing.RuleTester;
import org.junit.jupiter.api.Test;

class NonSerializableClosureTest {
  private final RuleTester tester = RuleTester.of(NonSerializableClosure.class);

  @Test
  void showsThePathToTheObject() {
    tester
        .check(
            """
        static class Rates implements Serializable {
          final DateTimeFormatter day = DateTimeFormatter.ISO_DATE;
          String at(String line) { return line; }
        }
        void run(JavaRDD<String> lines) {
          Rates rates = new Rates();
          lines.map(line -> rates.at(line)); // expect: map
        }
        """)
        .only()
        .message("rates -> day", "DateTimeFormatter")
        .help("transient");
  }

  @Test
  void aClassWithSubclassesMayBeSerializable() {
    tester.check(
        """
        private int length;
        static class Shipped extends Example implements Serializable {}
        void run(JavaRDD<String> lines) { lines.filter(line -> line.length() > length).count(); }
        """);
  }

  @Test
  void aComparatorMustBeMadeSerializable() {
    tester
        .check(
            """
        JavaRDD<String> words = sc.textFile("a");
        words.top(3, (a, b) -> a.length() - b.length()); // expect: top
        words.max(Comparator.comparing(String::length)); // expect: max
        words.min((Comparator<String> & Serializable) (a, b) -> a.length() - b.length());
        words.min(Comparator.naturalOrder());
            Comparator<String> longestFirst = java.util.Comparator.<String>comparingInt((String word) -> word.length()).reversed();
            words.top(3, longestFirst); // expect: top
            words.max(Comparator.comparing((java.util.function.Function<String, Integer> & Serializable) String::length));
        """)
        .get(0)
        .help("& Serializable");
  }

  @Test
  void seesIntoListsAndTheProjectsOwnLambdas() {
    tester
        .check(
            """
        static class Rate {}
        interface Check { boolean passes(String line); }
        void run(JavaRDD<String> lines) {
          List<Rate> rates = List.of(new Rate());
          lines.map(line -> rates.size()).count(); // expect: map
          Check check = line -> true;
          lines.filter(line -> check.passes(line)).count(); // expect: filter
        }
        """)
        .get(0)
        .help("let Rate implement Serializable");
  }
}
