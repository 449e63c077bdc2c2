package dev.arrestor.frontend.java.index;

import dev.arrestor.model.type.HostType;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The JDK's own classes, which need no class path. None is ever initialised. */
public final class JdkTypes {
  private static final Map<String, Optional<Class<?>>> LOADED = new ConcurrentHashMap<>();

  private JdkTypes() {}

  public static Optional<Class<?>> find(String qualifiedName) {
    return qualifiedName.startsWith("java.") || qualifiedName.startsWith("javax.")
        ? LOADED.computeIfAbsent(qualifiedName, JdkTypes::load)
        : Optional.empty();
  }

  /** Asking a module throws no exception for the many names that wildcard imports only suggest. */
  private static Optional<Class<?>> load(String name) {
    HostType type = HostType.of(name);
    String packageName = type.packageName();
    for (Module module : ModuleLayer.boot().modules()) {
      if (module.getPackages().contains(packageName)) {
        return Optional.ofNullable(Class.forName(module, type.binaryName()));
      }
    }
    return Optional.empty();
  }
}
