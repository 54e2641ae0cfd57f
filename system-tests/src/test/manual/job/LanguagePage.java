package manual;

import java.util.List;
import jp.lang.DistributedRuntime;

@SuppressWarnings("remote") // It shows copies on purpose.
class LanguagePage {
    static
    //> language.md: class Account

    static
    //> language.md: class Grid

    static remote class Strip {
        Strip(int number) {}
    }

    static remote class Worker {}

    /** Own code, to see which of the calls in demo change the row. */
    static remote class CountingGrid extends Grid {
        private final int[] mine = {1};
        private String calls = "";

        @Override
        void clear(int[] row) {
            calls += row == mine ? "row " : "copy ";
        }

        String demoOnItself() {
            demo(this, mine);
            return calls;
        }

        Runnable clearer() {
            calls = "";
            return clearer(mine);
        }
    }

    static void check() {
        Account account = /** @at 1 */ new Account();
        account.deposit(5);
        Check.equal(5, account.balance);

        CountingGrid grid = /** @at 1 */ new CountingGrid();
        Check.equal("row row copy ", grid.demoOnItself());
        grid.clearer().run();
        Check.equal("copy ", grid.calls);

        Strip[] strips = new Strip[6];
        Account data = account;
        for (int i = 0; i < strips.length; i++) {
            //> language.md: @at i / 2
            Check.equal(i / 2, DistributedRuntime.getLocation(strips[i]));
            Check.equal(1, DistributedRuntime.getLocation(near));
        }
    }
}
