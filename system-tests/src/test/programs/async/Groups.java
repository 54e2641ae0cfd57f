import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionException;
import jp.lang.Async;
import jp.sync.Barrier;
import jp.sync.BarrierFactory;

/** One call on a group runs on all members at once, however many share a node. */
public class Groups {
    public static void main(String[] args) {
        List<Member> group = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            group.add(new Member(i));
        }
        Barrier barrier = BarrierFactory.createBarrier(group.size());
        System.out.println(Async.callAll(group, m -> m.meet(barrier)).join().subList(0, 5));
        System.out.println(Async.reduce(group, m -> m.times(2), 0L, Long::sum).join());
        System.out.println(Async.reduce(group.subList(0, 4), Member::toString, ">", String::concat).join());
        System.out.println(Async.callAll(List.<Member>of(), m -> m.times(1)).join());
        try {
            Async.runAll(group, m -> m.failIf(7)).join();
        } catch (CompletionException e) {
            System.out.println(e.getCause().getMessage() + ", after " + Async.reduce(group, Member::runs, 0, Integer::sum).join());
        }

        // A group can be of several classes that share an interface.
        List<Scale> scales = List.of(group.get(3), new Tenfold(), new Twofold());
        System.out.println(Async.callAll(scales.subList(0, 2), s -> s.times(2)).join());
        System.out.println(Async.call((Twofold) scales.get(2), Twofold::unit).join());
        try {
            Async.call(scales.get(2), s -> s.times(2));
        } catch (IllegalArgumentException e) {
            System.out.println(e.getMessage());
        }
    }
}

interface Scale {
    long times(int factor);
}

interface UnitScale extends Scale {
    long unit();

    @Override
    default long times(int factor) {
        return factor * unit();
    }
}

remote class Tenfold implements Scale {
    @Override
    public long times(int factor) {
        return 10L * factor;
    }
}

remote class Twofold implements UnitScale {
    @Override
    public long unit() {
        return 2;
    }
}

remote class Member implements Scale {
    private final int index;
    private int runs;

    Member(int index) {
        this.index = index;
    }

    int meet(Barrier barrier) throws InterruptedException {
        barrier.sync();
        return index;
    }

    @Override
    public long times(int factor) {
        return (long) factor * index;
    }

    void failIf(int which) {
        runs++;
        if (index == which) {
            throw new IllegalStateException("member " + index);
        }
    }

    int runs() {
        return runs;
    }

    @Override
    public String toString() {
        return "m" + index;
    }
}
