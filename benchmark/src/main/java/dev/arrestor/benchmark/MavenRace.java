package dev.arrestor.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "maven",
    description =
        "Time the Maven goal beside the compiler, on copies of the faulty shop. Run `mvn install` first.")
final class MavenRace implements Callable<Integer> {
  private static final Path SHOP = Checkout.CURRENT.root().resolve("test-projects/shop-faulty");

  @Option(
      names = "--copies",
      description = "How often the module holds the shop's five files (default: 20).")
  private int copies = 20;

  @Option(names = "--spotbugs", description = "Time SpotBugs with and without the plugin instead.")
  private boolean spotBugs;

  @Mixin private Race race;

  @Override
  public Integer call() throws IOException {
    Path module = module();
    if (spotBugs) {
      race.add("SpotBugs alone", maven(module, "--file plain.xml compile spotbugs:spotbugs"))
          .add("SpotBugs with the plugin", maven(module, "compile spotbugs:spotbugs"));
    } else {
      race.add("mvn compile", maven(module, "compile"))
          .add("mvn arrestor:check", maven(module, "arrestor:check"))
          .add("mvn compile arrestor:check", maven(module, "compile arrestor:check"))
          .add("mvn validate", maven(module, "validate"));
    }
    race.run();
    return 0;
  }

  private static Invocation maven(Path module, String goals) {
    return Invocation.of(
        module, "sh", "-c", "rm -rf target && mvn --batch-mode -Darrestor.failOn=never " + goals);
  }

  private Path module() throws IOException {
    Path module = Files.createDirectories(Checkout.CURRENT.scratch("shop-" + copies));
    String pom = Files.readString(SHOP.resolve("pom.xml"));
    Files.writeString(module.resolve("pom.xml"), pom);
    Files.writeString(
        module.resolve("plain.xml"), pom.replaceFirst("(?s)(</addSourceDirs>).*?</plugins>", "$1"));
    Files.writeString(
        module.resolve("arrestor.toml"), Files.readString(SHOP.resolve("arrestor.toml")));
    List<Path> sources;
    try (Stream<Path> listed = Files.list(SHOP.resolve("src/main/java/shop"))) {
      sources = listed.toList();
    }
    for (int copy = 0; copy < copies; copy++) {
      Path folder = Files.createDirectories(module.resolve("src/main/java/shop" + copy));
      for (Path source : sources) {
        Files.writeString(
            folder.resolve(source.getFileName()),
            Files.readString(source).replace("package shop;", "package shop" + copy + ";"));
      }
    }
    return module;
  }
}
