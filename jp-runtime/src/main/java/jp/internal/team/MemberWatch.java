package jp.internal.team;

import java.lang.ref.Cleaner;
import jp.internal.cluster.Job;
import jp.internal.cluster.JobThread;
import org.jspecify.annotations.Nullable;

/**
 * A member that one of the program's own threads uses. It joins the team with its first call, on whichever node that is, and ends
 * when the thread that made its last call does.
 *
 * <p>Before the first call, it ends with the thread that took it, unless that thread seems to have taken it for another: in a
 * constructor, along with other members, or to send it away.
 */
public final class MemberWatch {
    static final Cleaner CLEANER = Cleaner.create(work -> new JobThread("jp-team-cleaner") {
        @Override
        public void run() {
            work.run();
        }
    });

    /** The member that this thread took last. */
    private static final ThreadLocal<MemberWatch> LAST_TAKEN = new ThreadLocal<>();

    private final Job job;
    private final TeamId id;
    private final int rank;

    // Written under this object's lock.
    private volatile @Nullable TeamMember member;
    private @Nullable Thread watcher;

    public MemberWatch(Job job, TeamId id, int rank) {
        this.job = job;
        this.id = id;
        this.rank = rank;
    }

    /** The current thread has just taken the member. */
    public void taken() {
        MemberWatch earlier = LAST_TAKEN.get();
        LAST_TAKEN.set(this);
        if (earlier != null && earlier.id.number() == id.number()) {
            earlier.handedOn();
        } else if (StackWalker.getInstance()
                .walk(frames -> frames.noneMatch(frame -> frame.getMethodName().equals("<init>")))) {
            watch(Thread.currentThread());
        }
    }

    /** The thread that took it is not the one to use it. */
    public synchronized void handedOn() {
        if (member == null) {
            stopWatching();
        }
    }

    /** Comes before each call. */
    public TeamMember use() {
        TeamMember known = member;
        Thread current = Thread.currentThread();
        if (known == null || known.thread != current) {
            known = join();
            known.thread = current;
            known.watch = this;
            watch(current);
        }
        return known;
    }

    private synchronized TeamMember join() {
        TeamMember known = member;
        if (known == null) {
            NodeTeam team = NodeTeam.of(job, id);
            known = team.add(rank);
            member = known;
            if (Notices.deliver(job, TeamHome.JOIN, id.home(), id.number(), rank, job.node())
                    instanceof String reason) {
                team.breakHere(0, reason);
                if (reason.equals(NodeTeam.ENDED)) {
                    team.close();
                }
            }
        }
        return known;
    }

    private synchronized void watch(Thread owner) {
        stopWatching();
        watcher = new JobThread("jp-end of member " + rank) {
            @Override
            public void run() {
                awaitEnd(owner);
            }
        };
        watcher.start();
    }

    synchronized void stopWatching() {
        if (watcher != null) {
            watcher.interrupt();
            watcher = null;
        }
    }

    @SuppressWarnings("ThreadJoinLoop") // The loop is there.
    private void awaitEnd(Thread owner) {
        while (isWatcher() && owner.isAlive()) {
            try {
                owner.join();
            } catch (InterruptedException e) {
                // A program that interrupts every thread does not mean this one.
            }
        }
        synchronized (this) {
            if (!isWatcher()) {
                return;
            }
            watcher = null;
        }
        Thread.interrupted();
        join().end();
        Notices.deliver(job, TeamHome.LEAVE, id.home(), id.number(), new int[] {rank});
    }

    private synchronized boolean isWatcher() {
        return Thread.currentThread().equals(watcher);
    }
}
