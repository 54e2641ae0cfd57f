package access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.rmi.ConnectException;
import java.rmi.RemoteException;
import java.rmi.UnmarshalException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javax.tools.ToolProvider;
import karmi.access.Access;
import karmi.reference.Endpoint;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only a server in a JVM of its own can show. Its heap has 32 MB. */
class SecondProcessTest {
    private static final int CROWD = 500;

    private final Access client = Access.open(Endpoint.builder().secret(new byte[16]));
    private Process process;
    private Shop shop;

    /** Serves until its standard input ends, and then only returns from main. */
    static final class Server {
        static final CountDownLatch ARRIVALS = new CountDownLatch(CROWD);

        public static void main(String[] args) throws IOException {
            Access access = Access.open(Endpoint.builder().secret(new byte[16]));
            access.export(Shop.class, new PlainShop());
            System.out.println(String.join(",", access.endpoint().addresses()));
            System.in.readAllBytes();
        }
    }

    enum Errand implements Supplier<Object> {
        HALT,
        MEET,
        IS_DAEMON;

        @Override
        public Object get() {
            if (this == HALT) {
                Runtime.getRuntime().halt(3);
            } else if (this == MEET) {
                Server.ARRIVALS.countDown();
                try {
                    Server.ARRIVALS.await();
                } catch (InterruptedException e) {
                    throw new IllegalStateException(e);
                }
            }
            return Thread.currentThread().isDaemon();
        }
    }

    @BeforeEach
    void startServer() throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        process = new ProcessBuilder(
                        java, "-Xmx32m", "-cp", System.getProperty("java.class.path"), Server.class.getName())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        List<String> addresses = List.of(process.inputReader(UTF_8).readLine().split(","));
        shop = client.stub(
                Shop.class, client.endpoint().peer("the shop", addresses).reference(1));
    }

    @AfterEach
    void stopServer() throws InterruptedException {
        client.close();
        process.destroyForcibly().waitFor();
    }

    @Test
    void deathFailsTheCallAndThoseAfterIt() throws InterruptedException {
        assertThatThrownBy(() -> shop.perform(Errand.HALT))
                .isInstanceOf(UnmarshalException.class)
                .hasMessageContainingAll("Lost the connection to the shop", "Shop.perform", "may have run");
        process.waitFor();
        assertThatThrownBy(shop::ping).isInstanceOf(ConnectException.class);
    }

    @Test
    void idleServingThreadDoesNotKeepTheJvmAlive() throws Exception {
        CountDownLatch over = new CountDownLatch(1);
        FutureTask<Object> call = new FutureTask<>(() -> shop.perform(Errand.IS_DAEMON));
        Thread caller = new Thread(new FutureTask<>(() -> {
            call.run();
            return over.await(100, TimeUnit.SECONDS);
        }));
        caller.setDaemon(false);
        caller.start();
        try {
            assertThat(call.get()).isEqualTo(false);
            process.getOutputStream().close();
            assertThat(process.waitFor(60, TimeUnit.SECONDS)).isTrue();
            assertThat(process.exitValue()).isZero();
        } finally {
            over.countDown();
        }
    }

    @Test
    void smallHeapServesACrowd() throws Exception {
        List<FutureTask<Object>> calls = new ArrayList<>();
        for (int i = 0; i < CROWD; i++) {
            FutureTask<Object> call = new FutureTask<>(() -> {
                shop.echo(new ArrayList<>(List.of("a", 1, new int[5000])));
                return shop.perform(Errand.MEET);
            });
            calls.add(call);
            new Thread(call).start();
        }
        for (FutureTask<Object> call : calls) {
            assertThat(call.get()).isInstanceOf(Boolean.class);
        }
    }

    @Test
    void classThatTheServerLacksFailsThatCallAlone(@TempDir Path folder) throws Exception {
        Path source = Files.writeString(folder.resolve("OnlyHere.java"), "public class OnlyHere { int x; }");
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString()))
                .isZero();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            Object value = loader.loadClass("OnlyHere").getConstructor().newInstance();
            for (int i = 0; i < 2; i++) {
                assertThatThrownBy(() -> shop.echo(new Object[] {value, new long[100_000]}))
                        .isInstanceOf(UnmarshalException.class)
                        .hasMessageContaining("OnlyHere");
                assertThat(shop.echo("next")).isEqualTo("next");
            }
        }
    }

    @Test
    void pingAllocatesNothing() throws RemoteException {
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        int calls = 20_000;
        shop.ping();
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < calls; i++) {
            shop.ping();
        }
        long bytes = threads.getCurrentThreadAllocatedBytes() - before;
        // The JDK's selector boxes a descriptor above 127 when a sleep ends. The smallest object more would reach 32.
        assertThat(bytes / calls).isLessThanOrEqualTo(16);
    }
}
