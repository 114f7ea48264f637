package org.lightloop.provisioning;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.Plugin;
import org.lightloop.api.settings.SettingHelp;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.component.runtime.dto.ComponentConfigurationDTO;
import org.osgi.service.component.runtime.dto.ComponentDescriptionDTO;
import org.osgi.service.component.runtime.dto.ReferenceDTO;

/**
 * Finds out whether a started bundle works. A bundle counts as active even when none of its
 * components does, and a delayed component fails only when it is first asked for.
 */
final class ComponentCheck {
  private final BundleContext context;
  private final ServiceComponentRuntime components;

  ComponentCheck(BundleContext context, ServiceComponentRuntime components) {
    this.context = context;
    this.components = components;
  }

  /** Throws a {@link BadInputException} that names the first fault. */
  void verify(Bundle bundle) {
    Collection<ComponentDescriptionDTO> declared = components.getComponentDescriptionDTOs(bundle);
    if (declared.isEmpty() && bundle.getHeaders().get("Service-Component") != null) {
      throw new BadInputException("its component descriptions cannot be read; build it again");
    }
    declared.forEach(component -> requireLoadable(bundle, component));
    List<ServiceReference<?>> services =
        servicesOf(bundle).stream().filter(ComponentCheck::concernsUs).toList();
    try {
      List<ServiceReference<?>> failed =
          services.stream().filter(service -> context.getService(service) == null).toList();
      declared.forEach(this::requireWorking);
      if (!failed.isEmpty()) {
        throw new BadInputException(
            "its component %s cannot be created; the log has the cause"
                .formatted(failed.getFirst().getProperty("component.name")));
      }
    } finally {
      services.forEach(context::ungetService);
    }
    services.forEach(this::requireUniqueName);
    services.forEach(this::requireReadableSettings);
  }

  private void requireReadableSettings(ServiceReference<?> service) {
    try {
      if (context.getService(service) instanceof Plugin<?> plugin) {
        SettingHelp.of(plugin.settingsType());
      }
    } catch (IllegalArgumentException e) {
      throw new BadInputException(String.valueOf(e.getMessage()), e);
    } finally {
      context.ungetService(service);
    }
  }

  /** Declarative Services would only log why a class does not load. */
  private static void requireLoadable(Bundle bundle, ComponentDescriptionDTO component) {
    try {
      bundle.loadClass(component.implementationClass);
    } catch (ClassNotFoundException | LinkageError e) {
      throw new BadInputException(Reasons.innermost(e), e);
    }
  }

  /** A library may offer services that work only with optional packages, as Felix's Jetty does. */
  private static boolean concernsUs(ServiceReference<?> service) {
    return service.getProperty("component.name") != null
        || types(service).stream().anyMatch(type -> type.startsWith("org.lightloop."));
  }

  private void requireWorking(ComponentDescriptionDTO component) {
    for (ComponentConfigurationDTO state : components.getComponentConfigurationDTOs(component)) {
      if (state.state == ComponentConfigurationDTO.FAILED_ACTIVATION) {
        throw new BadInputException(
            "its component %s failed: %s"
                .formatted(component.name, Reasons.innermost(state.failure)));
      }
      for (ReferenceDTO reference : component.references) {
        if (Stream.of(state.unsatisfiedReferences).anyMatch(it -> it.name.equals(reference.name))) {
          throw new BadInputException(
              "its component %s needs a %s, which no installed bundle offers"
                  .formatted(component.name, reference.interfaceName));
        }
      }
    }
  }

  /** With two plug-ins of one name, nobody could tell which of them a result came from. */
  private void requireUniqueName(ServiceReference<?> service) {
    Optional<String> name = pluginName(service);
    if (name.isEmpty()) {
      return;
    }
    for (Bundle other : context.getBundles()) {
      for (ServiceReference<?> rival : servicesOf(other)) {
        if (!rival.equals(service)
            && !Collections.disjoint(types(service), types(rival))
            && pluginName(rival).equals(name)) {
          throw new BadInputException(
              "%s already offers '%s'. Remove that bundle first, or choose another name"
                  .formatted(other.getSymbolicName(), name.get()));
        }
      }
    }
  }

  private Optional<String> pluginName(ServiceReference<?> service) {
    try {
      return context.getService(service) instanceof Plugin<?> plugin
          ? Optional.of(plugin.name())
          : Optional.empty();
    } finally {
      context.ungetService(service);
    }
  }

  private static List<String> types(ServiceReference<?> service) {
    return List.of((String[]) service.getProperty(Constants.OBJECTCLASS));
  }

  private static List<ServiceReference<?>> servicesOf(Bundle bundle) {
    ServiceReference<?>[] services = bundle.getRegisteredServices();
    return services == null ? List.of() : List.of(services);
  }
}
