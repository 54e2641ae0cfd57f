package till;

@karmi.batch.Batched
public remote class Drawer {
    public String currency() {
        return "pounds";
    }

    static final int[] COINS = {5};

    int coins() {
        return COINS[0];
    }
}
