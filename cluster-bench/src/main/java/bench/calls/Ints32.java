package bench.calls;

import java.io.Serializable;

/** A mutable argument of 32 ints, which every call must copy. */
public final class Ints32 implements Serializable {
    private static final long serialVersionUID = 1L;

    public int i0 = 7, i1 = 1000010, i2 = 2000013, i3 = 3000016;
    public int i4 = 4000019, i5 = 5000022, i6 = 6000025, i7 = 7000028;
    public int i8 = 8000031, i9 = 9000034, i10 = 10000037, i11 = 11000040;
    public int i12 = 12000043, i13 = 13000046, i14 = 14000049, i15 = 15000052;
    public int i16 = 16000055, i17 = 17000058, i18 = 18000061, i19 = 19000064;
    public int i20 = 20000067, i21 = 21000070, i22 = 22000073, i23 = 23000076;
    public int i24 = 24000079, i25 = 25000082, i26 = 26000085, i27 = 27000088;
    public int i28 = 28000091, i29 = 29000094, i30 = 30000097, i31 = 31000100;
}
