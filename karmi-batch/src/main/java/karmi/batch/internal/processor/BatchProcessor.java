package karmi.batch.internal.processor;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.FilerException;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import karmi.batch.Batched;
import karmi.batch.gen.BatchOf;
import karmi.batch.gen.Records;
import org.jspecify.annotations.Nullable;

/** Writes the interfaces that each {@link Batched} asks for, and all that those refer to. */
@SuppressWarnings("NullAway.Init") // The compiler calls init first.
public final class BatchProcessor extends AbstractProcessor {
    /** A mistake in the program. */
    private static final class Refusal extends Exception {
        private static final long serialVersionUID = 1L;

        Refusal(String message) {
            super(message);
        }
    }

    /** An annotated type or package that has to wait for the next round. */
    private record Waiting(String name, boolean isPackage) {}

    private final List<Waiting> waiting = new ArrayList<>();

    /** The remote type of each interface that has been written. */
    private final Map<String, String> written = new HashMap<>();

    private Elements elements;
    private PackageChooser packages;

    public BatchProcessor() {}

    @Override
    public synchronized void init(ProcessingEnvironment environment) {
        super.init(environment);
        elements = environment.getElementUtils();
        packages = new PackageChooser(elements);
    }

    @Override
    public Set<String> getSupportedAnnotationTypes() {
        return Set.of(Batched.class.getName(), BatchOf.class.getName(), Records.class.getName());
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    @SuppressWarnings("DoNotClaimAnnotations") // They are its own, and -Xlint:processing warns if no one claims them.
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        round.getRootElements().forEach(packages::addCompiled);
        List<Element> annotated = new ArrayList<>(round.getElementsAnnotatedWith(Batched.class));
        for (Waiting earlier : waiting) {
            annotated.add(
                    earlier.isPackage
                            ? elements.getPackageElement(earlier.name)
                            : elements.getTypeElement(earlier.name));
        }
        waiting.clear();
        for (Element element : annotated) {
            try {
                generate(element);
            } catch (UnresolvedTypeException e) {
                waiting.add(new Waiting(element.toString(), element instanceof PackageElement));
            } catch (Refusal | IOException e) {
                processingEnv
                        .getMessager()
                        .printMessage(Diagnostic.Kind.ERROR, String.valueOf(e.getMessage()), element);
            }
        }
        return true;
    }

    private void generate(Element annotated) throws Refusal, IOException {
        Deque<InterfaceRequest> open = new ArrayDeque<>();
        for (TypeElement remote : typesNamedBy(annotated)) {
            open.add(new InterfaceRequest(remote, false, packages.of(remote, elements.getPackageOf(annotated))));
        }
        // Nothing is written until all is known, since a missing type puts the whole off.
        Map<InterfaceRequest, InterfaceSource> texts = new LinkedHashMap<>();
        Map<String, String> claimed = new HashMap<>(written);
        for (InterfaceRequest next = open.poll(); next != null; next = open.poll()) {
            String remote = next.remote().getQualifiedName().toString();
            String rival = claimed.putIfAbsent(next.name(), remote);
            if (rival == null) {
                InterfaceSource text = textOf(next);
                texts.put(next, text);
                open.addAll(text.needs);
            } else if (!rival.equals(remote)) {
                throw new Refusal(rival + " and " + remote + " would both get the interface " + next.name()
                        + "; rename one, or move it to another package");
            }
        }
        written.putAll(claimed);
        for (Map.Entry<InterfaceRequest, InterfaceSource> entry : texts.entrySet()) {
            write(entry.getKey(), entry.getValue(), annotated);
        }
    }

    private InterfaceSource textOf(InterfaceRequest request) throws Refusal {
        try {
            if (new TypeNamer(elements, request.home()).canName(request.remote())) {
                return new InterfaceSource(request, packages, processingEnv);
            }
        } catch (TypeNamer.Hidden bound) {
            // Reported below.
        }
        throw new Refusal(
                request.name() + " cannot refer to " + request.remote().asType()
                        + "; make that type and the bounds of its variables visible in the package");
    }

    private List<TypeElement> typesNamedBy(Element annotated) throws Refusal {
        RemoteTypes remotes = new RemoteTypes(processingEnv);
        List<TypeElement> named = new ArrayList<>();
        Object listed = valueOf(RemoteTypes.annotation(annotated, Batched.class.getName()), "value");
        for (Object entry : listed instanceof List<?> list ? list : List.of()) {
            if (!(((AnnotationValue) entry).getValue() instanceof TypeMirror type)
                    || type.getKind() == TypeKind.ERROR) {
                throw new UnresolvedTypeException();
            }
            if (remotes.asRemote(type) == null) {
                throw new Refusal(type + " is not remote; @Batched can list only remote classes, and interfaces that"
                        + " extend java.rmi.Remote");
            }
            named.add((TypeElement) processingEnv.getTypeUtils().asElement(type));
        }
        if (annotated instanceof TypeElement type && remotes.isRemote(type)) {
            named.add(type);
        }
        if (named.isEmpty()) {
            throw new Refusal(
                    annotated + " is not remote; put @Batched on a remote class, or on an interface that extends"
                            + " java.rmi.Remote, or list such types as in @Batched(Directory.class)");
        }
        return named;
    }

    private static @Nullable Object valueOf(@Nullable AnnotationMirror annotation, String name) {
        if (annotation == null) {
            return null;
        }
        return annotation.getElementValues().entrySet().stream()
                .filter(entry -> entry.getKey().getSimpleName().contentEquals(name))
                .map(entry -> entry.getValue().getValue())
                .findFirst()
                .orElse(null);
    }

    private void write(InterfaceRequest request, InterfaceSource text, Element annotated) throws Refusal, IOException {
        TypeElement existing = elements.getTypeElement(request.name());
        AnnotationMirror mark = existing == null ? null : RemoteTypes.annotation(existing, BatchOf.class.getName());
        if (existing != null && mark == null) {
            throw new Refusal("the interface for " + request.remote() + " would be " + request.name()
                    + ", which exists; rename one of the two");
        }
        if (Objects.equals(valueOf(mark, "hash"), text.hash())) {
            return;
        }
        try (Writer out = processingEnv
                .getFiler()
                .createSourceFile(request.name(), annotated, request.remote())
                .openWriter()) {
            out.write(text.source());
        } catch (FilerException e) {
            throw new Refusal(request.simpleName() + ".java is out of date, and among the files to compile; delete it,"
                    + " or keep generated files apart with -d or -s");
        }
    }
}
