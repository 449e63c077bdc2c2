package dev.arrestor.rules.closures;

import dev.arrestor.rules.testing.RuleTester;
import org.junit.jupiter.api.Test;

class ConnectionPerRowTest {
  private final RuleTester tester = RuleTester.of(ConnectionPerRow.class);

  @Test
  void reportsUdfsAndLoopsOverAPartition() {
    tester
        .check(
            """
        udf((UDF1<String, Boolean>) url -> DriverManager.getConnection(url).isValid(1), DataTypes.BooleanType); // expect: getConnection
        sc.textFile("urls").foreachPartition(urls -> urls.forEachRemaining(url -> java.net.http.HttpClient.newBuilder().build())); // expect: newBuilder
        """)
        .get(1)
        .help("before the loop");
  }

  @Test
  void leavesOneThatIsKept() {
    tester.check(
        """
        static class Sender implements VoidFunction<String> {
          transient Connection db;
          public void call(String id) throws SQLException {
            if (db == null) { db = DriverManager.getConnection("jdbc:x"); }
            db.commit();
          }
        }
        void run(JavaRDD<String> ids) { ids.foreach(new Sender()); }
        """);
  }

  @Test
  void looksAtWhatBecomesOfTheObjectThatHoldsIt() {
    tester.check(
        """
        static class Store {
          final Connection db;
          Store() throws SQLException { db = DriverManager.getConnection("jdbc:x"); } // expect: getConnection
        }
        static class SharedStore {
          static SharedStore only;
          final Connection db;
          SharedStore() throws SQLException { db = DriverManager.getConnection("jdbc:x"); }
          static synchronized SharedStore get() throws SQLException {
            if (only != null) { return only; }
            only = new SharedStore();
            return only;
          }
        }
        static void run(JavaRDD<String> ids) {
          ids.foreach(id -> new Store());
          ids.foreach(id -> SharedStore.get());
        }
        """);
  }

  @Test
  void leavesASingleRow() {
    tester.check(
        """
        sc.parallelize(List.of("jdbc:x")).map(url -> DriverManager.getConnection(url).getCatalog()).collect();
        sc.parallelize(List.of("jdbc:x")).foreach(url -> DriverManager.getConnection(url).commit());
        sc.parallelize(List.of("a,b")).flatMap(all -> List.of(all.split(",")).iterator())
            .foreach(url -> DriverManager.getConnection(url).commit()); // expect: getConnection
        """);
  }

  @Test
  void leavesOneThatIsOpenedOnFirstUseOrOnACacheMiss() {
    tester.check(
        """
        static final ThreadLocal<Connection> OWN = new ThreadLocal<>();
        static final Map<String, String> CATALOGS = new HashMap<>();
        static void run(JavaRDD<String> urls) {
          urls.foreachPartition(all -> {
            Connection db = null;
            while (all.hasNext()) {
              if (null == db || db.isClosed()) { db = DriverManager.getConnection(all.next()); }
              db.commit();
            }
          });
          urls.foreach(url -> {
            if (OWN.get() == null) { OWN.set(DriverManager.getConnection(url)); }
          });
          urls.foreach(url -> {
            if (!CATALOGS.containsKey(url)) { CATALOGS.put(url, DriverManager.getConnection(url).getCatalog()); }
          });
          urls.foreach(url -> {
            if (url == null) { DriverManager.getConnection("jdbc:x").commit(); } // expect: getConnection
          });
        }
        """);
  }

  @Test
  void leavesOneThatServesAWholePartition() {
    tester.check(
        """
        JavaRDD<String> ids = sc.textFile("ids");
        ids.glom().foreach(all -> DriverManager.getConnection("jdbc:x").commit());
        ids.foreachPartition(all -> {
          Connection db = DriverManager.getConnection("jdbc:x");
          while (all.hasNext()) {
            if (!db.isValid(1)) { db = DriverManager.getConnection("jdbc:x"); }
            db.nativeSQL(all.next());
          }
        });
        ids.foreachPartition(all -> {
          Connection[] db = {null};
          while (all.hasNext()) {
            if (db[0] == null) { db[0] = DriverManager.getConnection(all.next()); }
          }
        });
        """);
  }
}
