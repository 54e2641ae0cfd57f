package karmi.rmi.internal;

import java.io.IOException;
import java.io.ObjectInputFilter;
import java.net.InetAddress;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.security.AllPermission;
import java.util.List;
import karmi.access.internal.stub.Stub;
import karmi.reference.Endpoint;
import karmi.reference.spi.ServedCall;
import karmi.rmi.internal.cache.ClientCache;
import karmi.rmi.internal.cache.InvalidationService;
import karmi.rmi.internal.cache.ServerCache;
import karmi.rmi.internal.config.NeutralContext;
import karmi.rmi.internal.config.RmiOptions;
import karmi.rmi.internal.config.SecretFile;
import karmi.rmi.internal.dgc.LeaseService;
import karmi.rmi.internal.dgc.LeaseTable;
import karmi.rmi.internal.marshal.MessageClassLoader;
import karmi.rmi.internal.marshal.RmiFailures;
import karmi.rmi.internal.marshal.ServiceArgumentFilter;
import karmi.rmi.internal.net.PortTable;
import karmi.rmi.internal.net.PortTls;
import karmi.transport.spi.security.Entropy;
import karmi.transport.spi.security.Handshake;
import org.jspecify.annotations.Nullable;

/** The JVM's one endpoint for {@code karmi.rmi}, and its parts. Nothing listens until something is exported. */
public final class RmiEndpoint {
    private static volatile @Nullable RmiEndpoint started;

    final RmiOptions options;
    final PortTable network;
    final ServerRouteTable routes = new ServerRouteTable(this);
    final MessageClassLoader loaders;
    final LeaseTable leases;
    final ExportReaper reaper;
    final RmiFailures failures;
    private final RmiExportTable exports;
    private final LocalRegistries registries;

    // Made when first needed, under this object's lock.
    private volatile @Nullable ServerCache serverCache;
    private volatile @Nullable ClientCache clientCache;

    private RmiEndpoint(RmiOptions options, SecretFile secretFile, MessageClassLoader loaders) throws IOException {
        this.options = options;
        this.loaders = loaders;
        failures = new RmiFailures(secretFile);
        byte[] secret = secret(secretFile, options.open());
        Endpoint.Builder builder = Endpoint.builder()
                .name("JVM " + ProcessHandle.current().pid())
                .secret(secret)
                .peerTimeout(options.peerTimeout())
                .connectTimeout(options.handshakeTimeout())
                .keepThreadsApart()
                .classLoader(loaders)
                .technologies();
        if (options.callTimeout() != null) {
            builder.callTimeout(options.callTimeout());
        }
        if (options.open()) {
            builder.openToAnyone();
        }
        exports = new RmiExportTable(this, builder);
        PortTls tls = new PortTls(options.tls(), new Handshake(secret).keyFor("ports"), options.open());
        network = new PortTable(exports.endpoint(), options.transport(), options.provided(), tls);
        leases = new LeaseTable(exports, options.leaseMillis());
        reaper = new ExportReaper(exports, leases);
        registries = new LocalRegistries(this);
        exports.offer(LeaseService.NUMBER, new ArgumentFilteringService(this, leases), LeaseService.class);
    }

    /** Starts it at first use. If a setting or the secret file is of no use, this throws, and the next call tries again. */
    public static RmiEndpoint get() throws RemoteException {
        checkPermission();
        RmiEndpoint known = started;
        return known != null ? known : start();
    }

    /** KaRMI defines classes and reaches private fields on its callers' threads, which no lesser permission covers. */
    @SuppressWarnings("removal") // JDK 17 has security managers.
    private static void checkPermission() throws RemoteException {
        SecurityManager manager = System.getSecurityManager();
        try {
            if (manager != null) {
                manager.checkPermission(new AllPermission());
            }
        } catch (SecurityException e) {
            throw new RemoteException(
                    "KaRMI cannot run under this security manager: its own code and the code that calls it"
                            + " need java.security.AllPermission. Add 'grant { permission java.security.AllPermission; };'"
                            + " to the policy, or run on the JDK's RMI.");
        }
    }

    public static @Nullable RmiEndpoint ifStarted() {
        return started;
    }

    private static synchronized RmiEndpoint start() throws RemoteException {
        RmiEndpoint rmi = started;
        if (rmi == null) {
            try {
                RmiOptions options = RmiOptions.read();
                MessageClassLoader loaders = new MessageClassLoader();
                rmi = NeutralContext.run(() -> new RmiEndpoint(options, SecretFile.chosen(), loaders));
            } catch (IOException | IllegalArgumentException e) {
                throw new RemoteException("KaRMI cannot start: " + e.getMessage());
            }
            started = rmi;
        }
        return rmi;
    }

    /** An open JVM still proves the secret if it has one, for the peers that are not open. */
    private static byte[] secret(SecretFile file, boolean open) throws IOException {
        try {
            return file.read();
        } catch (IOException e) {
            if (open) {
                return Entropy.bytes(32);
            }
            throw new IOException(
                    "the secret file " + file.path() + " is of no use: " + e.getMessage()
                            + ". -Dkarmi.secretFile=FILE names another.",
                    e);
        }
    }

    /** Gives a filter to the call that this thread is serving, and returns false if that has been read without it. */
    boolean filterArguments(ObjectInputFilter filter) {
        ServedCall call = endpoint().control().servedCall();
        return call != null && call.filterArguments(filter);
    }

    /** For a call to one of the objects that every JVM has. A caller without the secret must get no further than in the JDK. */
    void filterUnprovenCallers() {
        if (options.open() && !filterArguments(ServiceArgumentFilter.FILTER)) {
            throw ExportedObject.notFiltered();
        }
    }

    synchronized ServerCache serverCache() {
        ServerCache known = serverCache;
        if (known == null) {
            known = new ServerCache(options.cacheSettings(), new CachedStatePolicy(this));
            exports.offer(
                    InvalidationService.NUMBER, new ArgumentFilteringService(this, known), InvalidationService.class);
            serverCache = known;
        }
        return known;
    }

    /** See {@link ServerCache#lending}. */
    @Nullable
    List<Object> lending() {
        ServerCache known = serverCache;
        return known == null ? null : known.lending();
    }

    ClientCache clientCache() {
        ClientCache known = clientCache;
        return known != null ? known : makeClientCache();
    }

    private synchronized ClientCache makeClientCache() {
        ClientCache known = clientCache != null
                ? clientCache
                : new ClientCache(options.cacheSettings(), exports.copier(), failures, options.callTimeout());
        clientCache = known;
        return known;
    }

    @Nullable
    Remote stubForCopy(Object object) {
        ClientCache known = clientCache;
        return known == null ? null : known.stubFor(object);
    }

    public static boolean isStub(Object value) {
        return Stub.behind(value) != null;
    }

    public RmiExportTable exports() {
        return exports;
    }

    public LocalRegistries registries() {
        return registries;
    }

    public Endpoint endpoint() {
        return exports.endpoint();
    }

    /** Null unless this thread is running a call that came by KaRMI. */
    public @Nullable String clientHost() {
        InetAddress client = network.client();
        return client == null ? null : client.getHostAddress();
    }
}
