package karmi.access.internal;

import java.lang.reflect.Method;
import java.rmi.server.Unreferenced;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import karmi.access.internal.stub.Stub;
import karmi.access.internal.stub.StubCaller;
import karmi.reference.RemoteReference;
import karmi.reference.Skeleton;
import karmi.reference.spi.aggregation.AggregationHost;
import karmi.reference.spi.analysis.InertGraphs;
import karmi.reference.spi.analysis.QuietMethodCheck;
import karmi.serial.Copier;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Lets plans call an endpoint's exported objects, through the skeletons of single calls. */
final class ExportedRunHost implements AggregationHost {
    private final ExportTable exports;

    /** Only names that were found are kept, so a peer cannot fill it. */
    private final Map<String, Skeleton> skeletons = new ConcurrentHashMap<>();

    ExportedRunHost(ExportTable exports) {
        this.exports = exports;
    }

    @Override
    public Copier copier() {
        return exports.copier();
    }

    @Override
    public Copier inertCopier() {
        return exports.inertCopier();
    }

    @Override
    public boolean isQuiet(Class<?> target, String operation) {
        Method method = ExportTable.methodOf(target, operation);
        return method != null
                && QuietMethodCheck.is(
                        target, method.getName(), Type.getMethodDescriptor(method), QuietMethodCheck.Dialect.PLAIN);
    }

    /** An object hears of its last client only if it has had one, and any graph can hold such an object. */
    @Override
    public boolean mustSend(Object result) {
        return result instanceof Stub ? argumentOf(result) instanceof Unreferenced : !InertGraphs.isLeaf(result);
    }

    @Override
    public @Nullable Object targetOf(Object reference) {
        Stub stub = StubCaller.stubOf(reference);
        if (stub == null) {
            return null;
        }
        RemoteReference home = Stub.referenceOf(stub);
        return home.peer() == exports.endpoint().self() ? exports.endpoint().find(home.objectNumber()) : null;
    }

    @Override
    public Object argumentOf(Object value) {
        Object server = exports.serverBehind(targetOf(value));
        return server != null ? server : value;
    }

    @Override
    public @Nullable Skeleton skeletonOf(@Nullable Object target, String operation) {
        Skeleton known = skeletons.get(operation);
        return known != null ? known : skeletons.computeIfAbsent(operation, exports::findStep);
    }
}
