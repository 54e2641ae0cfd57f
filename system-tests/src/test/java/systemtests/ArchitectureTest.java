package systemtests;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import com.tngtech.archunit.library.dependencies.SliceRule;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class ArchitectureTest {
    /** From the bottom up. The modules of one layer do not know each other. */
    private static final List<List<String>> LAYERS = List.of(
            List.of("karmi-serial"),
            List.of("karmi-transport"),
            withMpi("karmi-transport-local", "karmi-transport-tcp", "karmi-transport-udp"),
            List.of("karmi-transport-shm"),
            List.of("karmi-reference"),
            List.of("karmi-access"),
            List.of("karmi-batch", "karmi-weaver"),
            List.of("karmi-agent"),
            List.of("jp-runtime"),
            List.of("jp-compiler"),
            List.of("jp-launcher", "jp-maven-plugin"));

    private static final int MOST_CLASSES_OF_A_PACKAGE = 20;

    private static final List<String> MAY_ASK_FOR_CURRENT_JOB = List.of(
            // The program calls these, and has no Job to pass: the public API, and what jpc's code and batches call.
            "jp.(?!internal|spi).*",
            "jp.internal.aggregation.ObjectRunCaller",
            // The same for the agent's hooks, and for the handles and updaters that they give the program.
            "jp.internal.agent.IndirectCalls",
            "jp.internal.reflect.(FieldHooks|LocalUseCheck|RemoteField)",
            // An array names no node until it is shared.
            "jp.internal.shared.(SharedArrays|ArrayReferences)",
            // A copy that has arrived names no node: an executor, and the id of a task's input.
            "jp.internal.tasks.(LargeInputs|executor.ClusterExecutor)",
            // It decides which node this JVM is.
            "jp.internal.node.NodeMain",
            // An object names no node until a reference to it has travelled, so that making one costs nothing.
            "jp.internal.objects.Handles",
            // Its switches are constants of the JVM, so that the JIT can remove the guards.
            "jp.internal.objects.ObjectGuard",
            // A JVM has one System.out and one flight recorder.
            "jp.internal.node.OutputGate",
            "jp.internal.profile.JfrEvents",
            // It samples the JVM's processor time and heap, and the local calls that test a static flag.
            "jp.internal.placement.adaptive.WindowSampler");

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .importPaths(LAYERS.stream()
                    .flatMap(List::stream)
                    .map(module -> Command.ROOT.resolve(module + "/target/classes"))
                    .toList());

    /** The MPI technology is built only where its bindings are. */
    private static List<String> withMpi(String... technologies) {
        List<String> modules = new ArrayList<>(List.of(technologies));
        if (Files.exists(Command.ROOT.resolve("mpi/mpi.jar"))) {
            modules.add("karmi-transport-mpi");
        }
        return modules;
    }

    private static DescribedPredicate<JavaClass> in(String module) {
        return DescribedPredicate.describe(
                "are in " + module,
                type -> type.getBaseComponentType()
                        .getSource()
                        .map(source -> source.getUri().toString().contains("/" + module + "/target/"))
                        .orElse(false));
    }

    @Test
    void modulesDependOnlyOnThoseBelow() {
        for (int layer = 0; layer < LAYERS.size(); layer++) {
            for (String module : LAYERS.get(layer)) {
                assertThat(CLASSES.that(in(module))).as(module).isNotEmpty();
                LAYERS.stream()
                        .skip(layer)
                        .flatMap(List::stream)
                        .filter(other -> !other.equals(module))
                        .forEach(other -> noClasses()
                                .that(in(module))
                                .should()
                                .dependOnClassesThat(in(other))
                                .check(CLASSES));
            }
        }
    }

    @Test
    void noModuleUsesTheInternalsOfAnother() {
        for (String module : LAYERS.stream().flatMap(List::stream).toList()) {
            noClasses()
                    .that(in(module))
                    .should()
                    .dependOnClassesThat(resideInAnyPackage("jp..internal..", "karmi..internal..")
                            .and(not(in(module))))
                    .check(CLASSES);
        }
    }

    @Test
    void internalPackagesHaveNoCycles() {
        SliceRule rule = slices().assignedFrom(new SliceAssignment() {
                    @Override
                    public SliceIdentifier getIdentifierOf(JavaClass type) {
                        String name = type.getPackageName();
                        return name.contains(".internal") ? SliceIdentifier.of(name) : SliceIdentifier.ignore();
                    }

                    @Override
                    public String getDescription() {
                        return "internal packages";
                    }
                })
                .should()
                .beFreeOfCycles();
        rule.check(CLASSES);
    }

    /** All other code is given its {@code Job}, so that several nodes can live in one JVM. */
    @Test
    void onlyEntryPointsAndStateOfTheJvmAskForTheCurrentJob() {
        assertThat(CLASSES.get("jp.internal.cluster.Job").getMethod("current").getAccessesToSelf().stream()
                        .map(access -> access.getOriginOwner().getName().replaceFirst("[$].*", "")))
                .contains("jp.gen.Calls")
                .filteredOn(user -> MAY_ASK_FOR_CURRENT_JOB.stream().noneMatch(user::matches))
                .isEmpty();
    }

    @Test
    void packagesAreSmallAndDescribed() {
        Map<String, List<String>> namesByPackage = topLevelClasses()
                .collect(groupingBy(JavaClass::getPackageName, mapping(JavaClass::getSimpleName, toList())));
        assertThat(namesByPackage)
                .allSatisfy((name, classes) -> assertThat(classes)
                        .as(name)
                        .contains("package-info")
                        .hasSizeLessThanOrEqualTo(1 + MOST_CLASSES_OF_A_PACKAGE));
    }

    /** Both commands have a {@code Main}, and users know {@code ReadOnly} from both {@code jp.lang} and {@code karmi.rmi}. */
    @Test
    void classNamesAreDistinct() {
        assertThat(topLevelClasses().map(JavaClass::getSimpleName))
                .filteredOn(name -> !name.matches("package-info|Main|ReadOnly"))
                .doesNotHaveDuplicates();
    }

    private static Stream<JavaClass> topLevelClasses() {
        return CLASSES.stream().filter(JavaClass::isTopLevelClass);
    }

    /** The module path refuses two jars with one package. */
    @Test
    void noPackageIsSplitBetweenModules() {
        assertThat(LAYERS.stream()
                        .flatMap(List::stream)
                        .flatMap(module -> CLASSES.that(in(module)).stream()
                                .map(JavaClass::getPackageName)
                                .distinct()))
                .contains("karmi.rmi", "jp.lang")
                .doesNotHaveDuplicates();
    }

    @Test
    void librariesHaveModuleNames() throws IOException {
        for (String module : LAYERS.stream().flatMap(List::stream).toList()) {
            boolean library = !module.matches("karmi-agent|jp-launcher|jp-maven-plugin");
            try (JarFile jar = new JarFile(
                    Command.ROOT.resolve(module + "/target/" + module + ".jar").toFile())) {
                assertThat(jar.getManifest().getMainAttributes().getValue("Automatic-Module-Name"))
                        .as(module)
                        .isEqualTo(library ? module.replace('-', '.') : null);
            }
        }
    }

    /**
     * JDK 26 warns of such a write to a final field, or refuses it. {@code RemoteField} only relays the program's own, and
     * the fields that {@code HookBridges} and {@code StaticsMirror} set are not final.
     */
    @Test
    void fieldsAreWrittenReflectivelyInOnePlace() {
        assertThat(CLASSES.stream()
                        .flatMap(type -> type.getMethodCallsFromSelf().stream())
                        .filter(call -> call.getTarget()
                                .getFullName()
                                .matches("java.lang.(reflect.Field.set(?!Accessible)|invoke.*unreflectSetter).*"))
                        .map(call -> call.getOriginOwner().getSimpleName()))
                .containsOnly("FieldWrites", "RemoteField", "HookBridges", "StaticsMirror");
    }

    /** Another project's class under its own name would hide a program's copy, or be hidden by it. */
    @Test
    void jarsHoldOnlyOurPackages() throws IOException {
        for (String module : LAYERS.stream().flatMap(List::stream).toList()) {
            try (JarFile jar = new JarFile(
                    Command.ROOT.resolve(module + "/target/" + module + ".jar").toFile())) {
                assertThat(jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
                        .as(module)
                        .isNotEmpty()
                        .allMatch(name -> name.startsWith("karmi/") || name.startsWith("jp/"));
            }
        }
    }

    @Test
    void karmiKnowsNothingOfJavaParty() {
        noClasses()
                .that()
                .resideInAPackage("karmi..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("jp..")
                .check(CLASSES);
    }
}
