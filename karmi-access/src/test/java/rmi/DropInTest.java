package rmi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.rmi.NoSuchObjectException;
import java.rmi.RemoteException;
import java.rmi.registry.Registry;
import java.rmi.server.RemoteServer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import karmi.access.Access;
import karmi.access.internal.generate.StubClass;
import karmi.reference.Endpoint;
import karmi.reference.Peer;
import karmi.reference.RemoteReference;
import karmi.reference.internal.aggregation.ChunkSkeleton;
import karmi.reference.internal.aggregation.RunSkeleton;
import karmi.reference.spi.plan.CallPlan;
import karmi.rmi.LocateRegistry;
import karmi.rmi.Naming;
import karmi.rmi.UnicastRemoteObject;
import karmi.rmi.internal.RmiEndpoint;
import karmi.transport.InvocationContext;
import karmi.transport.Operation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What programs rely on, and the differential programs cannot show. */
@Execution(ExecutionMode.CONCURRENT)
class DropInTest {
    @TempDir
    Path home;

    @Test
    void classesHaveEveryMemberOfTheJdks() {
        assertThat(members(Naming.class)).containsAll(members(java.rmi.Naming.class));
        assertThat(members(LocateRegistry.class)).containsAll(members(java.rmi.registry.LocateRegistry.class));
        assertThat(members(UnicastRemoteObject.class))
                .containsAll(members(java.rmi.server.UnicastRemoteObject.class))
                .containsAll(Stream.concat(
                                members(RemoteServer.class).stream(),
                                members(java.rmi.server.RemoteObject.class).stream())
                        .filter(member -> member.contains("getClientHost") || member.contains("toStub"))
                        .toList());
        assertThat(UnicastRemoteObject.class.getSuperclass()).isEqualTo(RemoteServer.class);
    }

    private static List<String> members(Class<?> type) {
        assertThat(type.getFields()).isEmpty();
        return Stream.concat(Arrays.stream(type.getDeclaredMethods()), Arrays.stream(type.getDeclaredConstructors()))
                .filter(member -> (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
                .map(DropInTest::describe)
                .toList();
    }

    private static String describe(Executable member) {
        String signature = member instanceof Method method
                ? method.getName() + MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                : Arrays.toString(member.getParameterTypes());
        return Modifier.toString(member.getModifiers()) + " " + signature
                + Arrays.stream(member.getExceptionTypes())
                        .map(Class::getName)
                        .sorted()
                        .toList();
    }

    @Test
    void rmiregistryServesBothKindsOfClient() throws Exception {
        int port = Jvm.freePort();
        String jrmp = "-Dkarmi.jrmp=true";
        Process registry = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "rmiregistry")
                                .toString(),
                        "-J-cp",
                        "-J" + Path.of("target/test-classes").toAbsolutePath(),
                        "-J-Djava.rmi.server.hostname=127.0.0.1",
                        String.valueOf(port))
                .redirectOutput(home.resolve("registry.txt").toFile())
                .redirectErrorStream(true)
                .start();
        try {
            Eventually.holds(() -> listens(java.rmi.registry.LocateRegistry.getRegistry("127.0.0.1", port)));
            try (Jvm server = Jvm.run(home, List.of(jrmp), Greeter.class, "serve", port)) {
                server.await("ready");
                assertThat(((Greeter.Greeting) java.rmi.Naming.lookup(Greeter.url(port))).greet())
                        .isEqualTo("by the JDK");
                try (Jvm client = Jvm.run(home, List.of(jrmp), Greeter.class, "call", port)) {
                    assertThat(client.finish()).containsExactly("by KaRMI");
                }
            }
        } finally {
            registry.destroyForcibly().waitFor();
        }
    }

    private static boolean listens(Registry registry) {
        try {
            return registry.list() != null;
        } catch (RemoteException e) {
            return false;
        }
    }

    @Test
    void sessionsEndWithTheirStubsAndTheirPorts() throws Exception {
        int port = Jvm.freePort();
        try (Jvm server = DeskServer.start(home, port, Jvm.SAME_SECRET)) {
            Desk desk = (Desk) Naming.lookup(DeskServer.url(port));
            // The server has two with itself, for its bind and its registry's lease.
            Eventually.holds(() -> {
                System.gc();
                return desk.sessions() <= 3;
            });

            Registry registry = LocateRegistry.getRegistry("127.0.0.1", port);
            assertThat(registry.list()).as("%s", server).containsExactly("desk");
            desk.closeRegistry();
            Registry successor = LocateRegistry.createRegistry(port);
            Eventually.holds(() -> listens(registry));
            assertThat(registry.list()).isEmpty();
            UnicastRemoteObject.unexportObject(successor, true);
        }
    }

    @Test
    void callNeedsAnObjectAndThatObjectsFactory() throws Exception {
        int port = Jvm.freePort();
        try (Jvm server = DeskServer.start(home, port, Jvm.SAME_SECRET)) {
            Desk desk = (Desk) Naming.lookup(DeskServer.url(port));
            Desk guarded = desk.behindFactory();
            assertThat(guarded.twice(1)).as("%s", server).isEqualTo(2);

            Peer plainPeer = Access.referenceOf(desk).peer();
            RemoteReference around =
                    plainPeer.reference(Access.referenceOf(guarded).objectNumber());
            Desk sneaking = (Desk)
                    StubClass.of(List.of(Desk.class)).create(RmiEndpoint.get().exports(), around);
            assertThatThrownBy(() -> sneaking.twice(1)).isInstanceOf(NoSuchObjectException.class);

            for (String name : List.of(CallPlan.NAME, RunSkeleton.NAME, ChunkSkeleton.NAME)) {
                InvocationContext plan = plainPeer.reference(Endpoint.NO_TARGET).getContext(new Operation(name));
                plan.openSendCall();
                plan.closeSendCall();
                assertThat(plan.openReceiveResult()).isFalse();
                assertThat(plan.readException()).isInstanceOf(NoSuchObjectException.class);
                plan.closeReceiveResult();
            }
            assertThat(desk.twice(1)).isEqualTo(2);
        }
    }

    @Test
    void programOffTheClassPathFindsItsClassesAndExitsAfterItsLastCall() throws Exception {
        Path source = Files.writeString(home.resolve("Solo.java"), """
                import java.rmi.*;
                import karmi.rmi.UnicastRemoteObject;

                public class Solo {
                    record Note(String text) implements java.io.Serializable {}

                    interface Echo extends Remote {
                        java.util.concurrent.CompletableFuture<Note> echo(Note note);
                    }

                    static Echo server;

                    public static void main(String[] args) throws Exception {
                        server = note -> {
                            try {
                                UnicastRemoteObject.unexportObject(server, true);
                                Thread.sleep(300);
                            } catch (Exception e) {
                                throw new IllegalStateException(e);
                            }
                            System.out.println(note.text());
                            return new java.util.concurrent.CompletableFuture<Note>().completeAsync(() -> note);
                        };
                        ((Echo) UnicastRemoteObject.exportObject(server, 0)).echo(new Note("found"));
                    }
                }
                """);
        try (Jvm solo = new Jvm(home, home.resolve("none"), List.of(source.toString()))) {
            assertThat(solo.finish()).containsExactly("found");
        }
    }
}
