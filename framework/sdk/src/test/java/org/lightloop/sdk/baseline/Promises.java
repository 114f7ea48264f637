package org.lightloop.sdk.baseline;

import java.lang.classfile.AccessFlags;
import java.lang.classfile.Annotation;
import java.lang.classfile.AttributedElement;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassSignature;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.MethodSignature;
import java.lang.classfile.Signature;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.constant.ClassDesc;
import java.lang.reflect.AccessFlag;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a public type offers to code outside, as lines of text. A compatible change loses none. */
final class Promises {
  /** Marks a method that every implementer must write, and so cannot be added compatibly. */
  static final String OWED = "abstract ";

  /** Marks a parent of an abstract type, which may bring such methods with it. */
  static final String INHERITS_DUTIES = "implements ";

  static final String OPEN = "open to subtypes";

  private final ClassModel type;
  private final boolean open;

  Promises(ClassModel type) {
    this.type = type;
    this.open =
        !type.flags().has(AccessFlag.FINAL)
            && !type.flags().has(AccessFlag.ENUM)
            && type.findAttribute(Attributes.permittedSubclasses()).isEmpty()
            && annotation(type, "ProviderType").isEmpty();
  }

  static Optional<Annotation> annotation(AttributedElement element, String simpleName) {
    return element.findAttribute(Attributes.runtimeInvisibleAnnotations()).stream()
        .flatMap(attribute -> attribute.annotations().stream())
        .filter(each -> each.classSymbol().displayName().equals(simpleName))
        .findFirst();
  }

  SortedSet<String> lines() {
    SortedSet<String> lines = new TreeSet<>();
    Optional<ClassSignature> generic =
        type.findAttribute(Attributes.signature()).map(it -> it.asClassSignature());
    lines.add(
        (type.flags().has(AccessFlag.INTERFACE) ? "interface" : "class")
            + generic.map(it -> typeParameters(it.typeParameters())).orElse(""));
    generic
        .map(
            it ->
                Stream.concat(
                        Stream.of(it.superclassSignature()), it.superinterfaceSignatures().stream())
                    .map(Promises::spell))
        .orElseGet(
            () ->
                Stream.concat(type.superclass().stream(), type.interfaces().stream())
                    .map(Promises::spell))
        .filter(parent -> !parent.matches("Object|Record|Annotation|Enum<.*"))
        .forEach(
            parent ->
                lines.add(
                    (open && type.flags().has(AccessFlag.ABSTRACT) ? INHERITS_DUTIES : "is ")
                        + parent));
    if (open) {
      lines.add(OPEN);
    }
    if (!type.flags().has(AccessFlag.ABSTRACT) && open) {
      lines.add("concrete");
    }
    type.fields().stream()
        .filter(it -> isVisible(it.flags()))
        .map(Promises::field)
        .forEach(lines::add);
    type.methods().stream()
        .filter(it -> isVisible(it.flags()) && !isInherent(it))
        .map(this::method)
        .forEach(lines::add);
    return lines;
  }

  private static boolean isVisible(AccessFlags flags) {
    return (flags.has(AccessFlag.PUBLIC) || flags.has(AccessFlag.PROTECTED))
        && !flags.has(AccessFlag.SYNTHETIC);
  }

  private boolean isInherent(MethodModel method) {
    String signature = method.methodName().stringValue() + method.methodType().stringValue();
    return signature.matches("equals\\(Ljava/lang/Object;\\)Z|(hashCode|toString)\\(\\).*")
        || (type.flags().has(AccessFlag.ENUM) && signature.matches("(values|valueOf)\\(.*"));
  }

  private static String field(FieldModel field) {
    return modifiers(field.flags())
        + field.fieldName().stringValue()
        + ": "
        + spell(
            field
                .findAttribute(Attributes.signature())
                .map(it -> it.asTypeSignature())
                .orElse(Signature.of(field.fieldTypeSymbol())))
        // A compiler copies a constant into the bundle that uses it.
        + field
            .findAttribute(Attributes.constantValue())
            .map(it -> " = " + it.constant().constantValue())
            .orElse("")
            .replace("\n", "\\n");
  }

  private String method(MethodModel method) {
    MethodSignature signature =
        method
            .findAttribute(Attributes.signature())
            .map(it -> it.asMethodSignature())
            .orElse(MethodSignature.of(method.methodTypeSymbol()));
    boolean owed =
        open
            && method.flags().has(AccessFlag.ABSTRACT)
            && method.findAttribute(Attributes.annotationDefault()).isEmpty();
    String name = method.methodName().stringValue();
    return (owed ? OWED : "")
        + (open && method.flags().has(AccessFlag.FINAL) ? "final " : "")
        + modifiers(method.flags())
        + (name.equals("<init>") ? "new" : name)
        + typeParameters(signature.typeParameters())
        + signature.arguments().stream()
            .map(Promises::spell)
            .collect(Collectors.joining(", ", "(", ")"))
        + (name.equals("<init>") ? "" : ": " + spell(signature.result()))
        + method
            .findAttribute(Attributes.exceptions())
            .map(
                it ->
                    it.exceptions().stream()
                        .map(Promises::spell)
                        .sorted()
                        .collect(Collectors.joining(", ", " throws ", "")))
            .orElse("");
  }

  private static String modifiers(AccessFlags flags) {
    return (flags.has(AccessFlag.PROTECTED) ? "protected " : "")
        + (flags.has(AccessFlag.STATIC) ? "static " : "");
  }

  private static String typeParameters(List<Signature.TypeParam> parameters) {
    return inAngles(
        parameters.stream()
            .map(
                it ->
                    it.identifier()
                        + " extends "
                        + Stream.concat(it.classBound().stream(), it.interfaceBounds().stream())
                            .map(Promises::spell)
                            .collect(Collectors.joining(" & "))));
  }

  private static String inAngles(Stream<String> items) {
    String inside = items.collect(Collectors.joining(", "));
    return inside.isEmpty() ? "" : "<" + inside + ">";
  }

  private static String spell(ClassEntry entry) {
    return entry.asSymbol().displayName();
  }

  private static String spell(Signature signature) {
    return switch (signature) {
      case Signature.BaseTypeSig base ->
          ClassDesc.ofDescriptor(base.signatureString()).displayName();
      case Signature.ArrayTypeSig array -> spell(array.componentSignature()) + "[]";
      case Signature.TypeVarSig variable -> variable.identifier();
      case Signature.ClassTypeSig named ->
          named.classDesc().displayName()
              + inAngles(named.typeArgs().stream().map(Promises::spell));
    };
  }

  private static String spell(Signature.TypeArg argument) {
    if (!(argument instanceof Signature.TypeArg.Bounded bounded)) {
      return "?";
    }
    return switch (bounded.wildcardIndicator()) {
      case NONE -> spell(bounded.boundType());
      case EXTENDS -> "? extends " + spell(bounded.boundType());
      case SUPER -> "? super " + spell(bounded.boundType());
    };
  }
}
