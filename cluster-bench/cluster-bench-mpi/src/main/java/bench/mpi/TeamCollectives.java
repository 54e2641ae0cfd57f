package bench.mpi;

import jp.sync.Barrier;
import jp.sync.BarrierFactory;
import jp.sync.Team;

/** Collective operations in a job of two nodes. The body is no lambda, since this class is not compiled by {@code jpc}. */
public record TeamCollectives(Barrier barrier) implements Team.Body {
    public static void main(String[] args) {
        Team.run(2, new TeamCollectives(BarrierFactory.createBarrier(2)));
    }

    @Override
    public void run(Team.Member me) throws Exception {
        double[] data = new double[Collective.ELEMENTS];
        Collective.obey(me.rank(), new Collective.Rank() {
            @Override
            public int[] share(int[] order) {
                return me.broadcast(0, order);
            }

            @Override
            public void repeat(Collective operation, int count) throws InterruptedException {
                for (int i = 0; i < count; i++) {
                    switch (operation) {
                        case BARRIER -> me.barrier();
                        case NUMBER -> data[0] = me.allReduce(data[0], Team.Op.SUM);
                        case SYNC -> barrier.sync();
                        case ARRAY, BUFFER -> me.allReduce(data, Team.Op.SUM);
                    }
                }
            }
        });
    }
}
