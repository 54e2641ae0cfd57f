/**
 * Teams, and the barriers that run as teams do. Ordinary calls to the node that made a team form it, break it and close it. Its
 * operations use {@code team.step} alone. This package also uses {@code cluster}, {@code objects}, {@code profile}, {@code shared} and {@code tree}.
 */
@NullMarked
package jp.internal.team;

import org.jspecify.annotations.NullMarked;
