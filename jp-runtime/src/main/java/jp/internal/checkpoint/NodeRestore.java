package jp.internal.checkpoint;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import jp.internal.checkpoint.CheckpointService.Request;
import jp.internal.checkpoint.graph.SavedClasses;
import jp.internal.checkpoint.graph.SavedStatics;
import jp.internal.checkpoint.graph.SavedValues.JobReference;
import jp.internal.checkpoint.graph.StateAssembly;
import jp.internal.checkpoint.graph.StateReader;
import jp.internal.checkpoint.store.CheckpointManifest;
import jp.internal.checkpoint.store.CheckpointManifest.Part;
import jp.internal.checkpoint.store.DamagedCheckpointException;
import jp.internal.checkpoint.store.PartIndex;
import jp.internal.checkpoint.store.PartIndex.Kind;
import jp.internal.checkpoint.store.PartIndex.Piece;
import jp.internal.checkpoint.store.PartIndex.SavedClass;
import jp.internal.checkpoint.store.PartIndex.Unit;
import jp.internal.checkpoint.store.PartInput;
import jp.internal.cluster.Job;
import jp.internal.cluster.NodeLocal;
import jp.internal.objects.Handle;
import jp.internal.objects.ObjectGuard;
import jp.internal.objects.ObjectLocator;
import jp.internal.objects.RuntimeOperation;
import jp.internal.shared.ArrayChecks;
import jp.internal.shared.StoredArray;
import org.jspecify.annotations.Nullable;

/** One node's share of a restore. It reads the index of each part, and of the rest only what the {@link RestorePlan} gives it. */
final class NodeRestore {
    /** So many references are asked for in one call. */
    private static final int BATCH = 8192;

    private static final NodeLocal<AtomicReference<@Nullable NodeRestore>> CURRENT = new NodeLocal<>() {
        @Override
        protected AtomicReference<@Nullable NodeRestore> create(Job job) {
            return new AtomicReference<>();
        }
    };

    private interface Step {
        void run(NodeRestore restore, RuntimeOperation.Arguments args) throws IOException, ReflectiveOperationException;
    }

    /** What final static variables hold: the remote objects, and the nodes of those and of the shared arrays. */
    private record Existing(Map<JobReference, Handle> objects, Map<JobReference, Integer> nodes) {}

    /** A shared array, for another node. */
    private record ArrayAddress(long id, Class<?> type, int length, String site) {}

    @SuppressWarnings("unchecked") // JobRestore sends these.
    static final RuntimeOperation BEGIN = RuntimeOperation.ofStatic(NodeRestore.class, "begin", args -> {
        CURRENT.get(args.job())
                .set(new NodeRestore(
                        args.job(), (Request) args.get(0), (Path) args.get(1), (List<Part>) args.get(2), (List<Integer>)
                                args.get(3)));
        return null;
    });

    static final RuntimeOperation VERIFY = step("verify", (restore, args) -> restore.verify());
    static final RuntimeOperation LOAD = step("load", (restore, args) -> restore.load((Existing) args.get(0)));
    static final RuntimeOperation LINK = step("link", (restore, args) -> restore.link());
    static final RuntimeOperation COMPLETE = step("complete", (restore, args) -> restore.assembly.completeLate());
    static final RuntimeOperation FINISH = step("finish", (restore, args) -> restore.assembly.finish());
    static final RuntimeOperation HAND_OVER = step("handOver", (restore, args) -> restore.handOver());

    static final RuntimeOperation BYTES_READ = RuntimeOperation.ofStatic(
            NodeRestore.class, "bytesRead", args -> of(args.job()).bytesRead.get());

    static final RuntimeOperation END = RuntimeOperation.ofStatic(NodeRestore.class, "end", args -> {
        NodeRestore restore = CURRENT.get(args.job()).getAndSet(null);
        if (restore != null) {
            restore.entered.forEach(ObjectGuard::leave);
            restore.pinned.forEach(array -> array.pin(false));
        }
        return null;
    });

    private static final RuntimeOperation LOOK_UP = RuntimeOperation.ofStatic(
            NodeRestore.class, "lookUp", args -> of(args.job()).lookUp((long[]) args.get(0), (Boolean) args.get(1)));

    private static final RuntimeOperation TAKE_ROOT = RuntimeOperation.ofStatic(NodeRestore.class, "takeRoot", args -> {
        CheckpointService.of(args.job()).roots.put((Long) args.get(0), args.get(1));
        return null;
    });

    private final Job job;
    private final Request request;
    private final Path checkpoint;
    private final List<Part> parts;
    private final List<Integer> nodes;
    private final SavedClasses classes;
    private final StateAssembly assembly;
    private final AtomicLong bytesRead = new AtomicLong();

    /** The remote objects and the {@link StoredArray}s: first this node's own, and then those that they refer to. */
    private final Map<JobReference, Object> found = new ConcurrentHashMap<>();

    /** Until the restore ends, these objects are neither moved nor cached, and these arrays are not collected. */
    private final List<Handle> entered = new ArrayList<>();

    private final List<StoredArray> pinned = new ArrayList<>();

    /** The Java arrays of the shared arrays that this node has filled. */
    private final Map<JobReference, Object> javaArrays = new HashMap<>();

    /** The marked variables of those among them that are still to be shared. */
    private final Map<JobReference, String> sitesToShare = new HashMap<>();

    private Map<JobReference, Object> ofFinalVariables = Map.of();
    private @Nullable RestorePlan plan;
    private @Nullable Object[] root = {null};

    private NodeRestore(Job job, Request request, Path checkpoint, List<Part> parts, List<Integer> nodes)
            throws IOException {
        this.job = job;
        this.request = request;
        this.checkpoint = checkpoint;
        this.parts = parts;
        this.nodes = nodes;
        classes = new SavedClasses();
        assembly = new StateAssembly(job, classes);
    }

    static NodeRestore of(Job job) {
        return requireNonNull(CURRENT.get(job).get(), "The restore has been given up");
    }

    private static RuntimeOperation step(String name, Step step) {
        return RuntimeOperation.ofStatic(
                NodeRestore.class,
                name,
                args -> CheckpointThread.call(() -> {
                    step.run(of(args.job()), args);
                    return true;
                }));
    }

    private PartInput open(int part) throws IOException {
        try {
            return new PartInput(CheckpointManifest.partFile(checkpoint, part), bytesRead::addAndGet);
        } catch (NoSuchFileException e) {
            throw job.node() == 0
                    ? new DamagedCheckpointException("part-" + part + " is missing")
                    : CheckpointService.unseen(job, checkpoint);
        }
    }

    /** Node 0's failure is the one that counts, so a file that it lacks too is reported as missing. */
    private void verify() throws IOException {
        for (int part = 0; part < parts.size(); part++) {
            try (PartInput in = open(part)) {
                if (nodes.get(part % nodes.size()) == job.node()) {
                    in.verify(parts.get(part));
                }
            }
        }
    }

    private PartIndex index(int part) throws IOException {
        try (PartInput in = open(part)) {
            return PartIndex.read(in, parts.get(part));
        }
    }

    /** On node 0: checks the classes, and initializes those with saved static variables. Gives the argument of {@link #LOAD}. */
    Object prepare(String rootClass) throws IOException, ReflectiveOperationException {
        Set<SavedClass> all = new LinkedHashSet<>();
        for (int part = 0; part < parts.size(); part++) {
            all.addAll(index(part).classes());
        }
        for (SavedClass saved : all) {
            classes.admit(saved);
        }
        if (!request.rootType().isAssignableFrom(classes.load(rootClass))) {
            throw new IOException("its root is a " + rootClass + ", and not a "
                    + request.rootType().getName());
        }
        SavedStatics statics = new SavedStatics();
        try (PartInput in = open(0)) {
            PartIndex index = index(0);
            for (Unit unit : index.units()) {
                if (unit.kind() == Kind.STATICS) {
                    new StateReader(job, in, index, classes, assembly).previewStatics(unit, statics);
                }
            }
        }
        ofFinalVariables = statics.initializeAll();
        for (SavedClass saved : all) {
            classes.requireCompatible(saved);
        }
        Existing existing = new Existing(new HashMap<>(), new HashMap<>());
        ofFinalVariables.forEach((name, value) -> {
            existing.nodes.put(name, name.isArray() ? 0 : ObjectLocator.nodeOf(value));
            if (value instanceof Handle object) {
                existing.objects.put(name, object);
            }
        });
        return existing;
    }

    private void load(Existing existing) throws IOException, ReflectiveOperationException {
        RestorePlan made = new RestorePlan(parts.size(), this::index, nodes, request.caller(), existing.nodes);
        plan = made;
        bytesRead.set(0);
        for (int part = 0; part < parts.size(); part++) {
            try (PartInput in = open(part)) {
                PartIndex index = index(part);
                StateReader reader = new StateReader(job, in, index, classes, assembly);
                for (Unit unit : index.units()) {
                    if (made.nodeOf(unit) == job.node()) {
                        loadUnit(reader, unit, existing);
                    }
                }
                for (Piece piece : index.pieces()) {
                    JobReference name = new JobReference(true, piece.array());
                    if (made.nodeOf(name) == job.node()) {
                        loadPiece(reader, piece, name, made.isWritten(name));
                    }
                }
            }
        }
        // Sharing comes last, so that filling an array is no business of the protocol's.
        for (Map.Entry<JobReference, String> filled : sitesToShare.entrySet()) {
            Object array = requireNonNull(javaArrays.get(filled.getKey()));
            keep(filled.getKey(), StoredArray.share(job, array, filled.getValue()));
        }
    }

    private void loadUnit(StateReader reader, Unit unit, Existing existing)
            throws IOException, ReflectiveOperationException {
        switch (unit.kind()) {
            case ROOT -> root = reader.readRoot(unit);
            case STATICS -> reader.readStatics(unit);
            case OBJECT -> {
                JobReference name = new JobReference(false, unit.identity().id());
                Handle inVariable = existing.objects.get(name);
                if (inVariable != null) {
                    enter(inVariable);
                }
                Handle object = reader.readObject(unit, inVariable);
                if (inVariable == null) {
                    enter(object);
                }
                found.put(name, object);
            }
        }
    }

    private void enter(Handle object) throws IOException {
        if (ObjectGuard.enter(object) != null) {
            throw new IOException("a " + object.getClass().getName() + " moved while it was being restored");
        }
        entered.add(object);
    }

    private void loadPiece(StateReader reader, Piece piece, JobReference name, boolean written)
            throws IOException, ReflectiveOperationException {
        Class<?> type = reader.checkArray(piece);
        boolean primitive = type.getComponentType().isPrimitive();
        if (!found.containsKey(name) && !javaArrays.containsKey(name)) {
            createArray(name, type, piece, primitive && written);
        }
        if (piece.bytes() > 0 && primitive) {
            Object array = requireNonNull(javaArrays.get(name));
            Object token = ArrayChecks.beforeWrite(ArrayChecks.find(array), piece.from(), piece.from() + piece.count());
            reader.readPrimitives(piece, array);
            ArrayChecks.afterWrite(token, array, piece.from(), piece.from() + piece.count());
        } else if (piece.bytes() > 0) {
            reader.readReferences(piece, (StoredArray) requireNonNull(found.get(name)));
        }
    }

    private void createArray(JobReference name, Class<?> type, Piece piece, boolean toFill) throws IOException {
        Object existing = ofFinalVariables.get(name);
        if (existing != null) {
            StoredArray array = StoredArray.of(existing);
            if (array == null || array.type() != type || array.length() != piece.length()) {
                throw new IOException("the final variable " + piece.site() + " was saved with a shared "
                        + type.getTypeName() + " of length " + piece.length()
                        + ", and now holds another kind of array. Remove final to get the saved one.");
            }
            array.clear();
            javaArrays.put(name, existing);
            keep(name, array);
        } else if (!toFill && StoredArray.canBeBlank(job)) {
            keep(name, StoredArray.blank(job, type, piece.length(), piece.site()));
        } else {
            Object array = Array.newInstance(type.getComponentType(), piece.length());
            javaArrays.put(name, array);
            if (toFill) {
                sitesToShare.put(name, piece.site());
            } else {
                keep(name, StoredArray.share(job, array, piece.site()));
            }
        }
    }

    private void keep(JobReference name, StoredArray array) {
        array.pin(true);
        pinned.add(array);
        found.put(name, array);
    }

    private void link() throws IOException, ReflectiveOperationException {
        for (boolean arrays : new boolean[] {false, true}) {
            Map<Integer, List<JobReference>> byNode = new TreeMap<>();
            for (JobReference name : assembly.wanted) {
                if (name.isArray() == arrays && !found.containsKey(name)) {
                    byNode.computeIfAbsent(requireNonNull(plan).nodeOf(name), first -> new ArrayList<>())
                            .add(name);
                }
            }
            for (Map.Entry<Integer, List<JobReference>> ofNode : byNode.entrySet()) {
                if (ofNode.getKey() < 0) {
                    throw new DamagedCheckpointException("it refers to an object that it lacks");
                }
                for (int from = 0; from < ofNode.getValue().size(); from += BATCH) {
                    fetch(
                            ofNode.getKey(),
                            ofNode.getValue()
                                    .subList(
                                            from,
                                            Math.min(
                                                    from + BATCH,
                                                    ofNode.getValue().size())));
                }
            }
        }
        assembly.link(name -> requireNonNull(found.get(name)));
    }

    private void fetch(int node, List<JobReference> names) {
        long[] ids = names.stream().mapToLong(JobReference::id).toArray();
        Object[] values =
                LOOK_UP.askNode(job, node, Object[].class, ids, names.get(0).isArray());
        for (int i = 0; i < values.length; i++) {
            if (values[i] instanceof ArrayAddress array) {
                keep(names.get(i), StoredArray.named(job, array.id, array.type, array.length, array.site));
            } else {
                found.put(names.get(i), values[i]);
            }
        }
    }

    private Object[] lookUp(long[] ids, boolean arrays) {
        Object[] values = new Object[ids.length];
        for (int i = 0; i < ids.length; i++) {
            Object value = requireNonNull(found.get(new JobReference(arrays, ids[i])));
            values[i] = value instanceof StoredArray array
                    ? new ArrayAddress(array.publish(), array.type(), array.length(), array.site())
                    : value;
        }
        return values;
    }

    /** The root is only on another node than the caller's if it has local objects in common with static variables. */
    private void handOver() {
        Object value = root[0];
        if (value != null && request.caller() == job.node()) {
            CheckpointService.of(job).roots.put(request.root(), value);
        } else if (value != null) {
            TAKE_ROOT.callNode(job, request.caller(), request.root(), value);
        }
    }
}
