using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Populace {

/// <summary>The functions of include/populace/c, which the tests compare with these.</summary>
static unsafe class Api {
    const string Library = "populace";
    const CallingConvention C = CallingConvention.Cdecl;

    [DllImport(Library, CallingConvention = C)]
    public static extern IntPtr populace_version();
    [DllImport(Library, CallingConvention = C)]
    public static extern IntPtr populace_last_error();
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_baked_crowd_load(ref byte bytes, UIntPtr count,
                                                          out IntPtr baked);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_baked_crowd_destroy(IntPtr baked);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_baked_crowd_info(IntPtr baked,
                                                          ref NativeBakedCrowdInfo info);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_baked_crowd_find_character(IntPtr baked, byte[] name,
                                                                    out int index);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_baked_crowd_find_clip(IntPtr baked, int character,
                                                               byte[] name, out int index);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_baked_crowd_find_part(IntPtr baked, int character,
                                                               byte[] name, out int index);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_baked_crowd_find_socket(IntPtr baked, int character,
                                                                 byte[] name, out int index);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_baked_crowd_default_outfit(
        IntPtr baked, byte[] body, ref Choice outfit, UIntPtr count);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_baked_crowd_wear(IntPtr baked, byte[] slot, byte[] garment,
                                                          ref Choice outfit, UIntPtr count);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_baked_crowd_random_outfits(
        IntPtr baked, ref Vector3 places, UIntPtr placeCount, uint seed, ref Choice outfits,
        UIntPtr count);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_baked_crowd_find_wearer(IntPtr baked, ref Choice outfit,
                                                                 UIntPtr count, out int character);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_crowd_create(IntPtr baked, int capacity, out IntPtr crowd);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_crowd_destroy(IntPtr crowd);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_crowd_size(IntPtr crowd, out int size);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_crowd_add(IntPtr crowd, ref Member member,
                                                   out MemberId id);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_crowd_remove(IntPtr crowd, ref MemberId id);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_crowd_get(IntPtr crowd, ref MemberId id,
                                                   ref Member member);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_crowd_move(IntPtr crowd, ref MemberId ids,
                                                    ref Placement placements, UIntPtr count);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_crowd_play(IntPtr crowd, ref MemberId id,
                                                    ref Playback playback, float fadeSeconds);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_crowd_fade_left(IntPtr crowd, ref MemberId id,
                                                         out float seconds);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_crowd_set_speed(IntPtr crowd, ref MemberId id,
                                                         float speed);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_crowd_set_tint(IntPtr crowd, ref MemberId id,
                                                        ref Vector3 tint);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_crowd_set_face(IntPtr crowd, ref MemberId id, int face);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_crowd_show_part(IntPtr crowd, ref MemberId id, int part,
                                                         int shown);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_crowd_dress(IntPtr crowd, ref MemberId id,
                                                     ref Choice outfit, UIntPtr count);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_crowd_get_outfit(IntPtr crowd, ref MemberId id,
                                                          ref Choice outfit, UIntPtr count);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_crowd_add_lane(IntPtr crowd, ref Vector3 points,
                                                        UIntPtr count, int closed, out int lane);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_crowd_follow(IntPtr crowd, ref MemberId id, int lane,
                                                      double distance);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_crowd_advance(IntPtr crowd, float seconds,
                                                       NativeExecutor* executor);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_crowd_socket(IntPtr crowd, ref MemberId id, int socket,
                                                      out Matrix4x4 matrix);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_crowd_bounds(IntPtr crowd, out Box bounds);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_crowd_collect(
        IntPtr crowd, ref Matrix4x4 views, UIntPtr count, CrowdDetail detail,
        NativeExecutor* executor, ref NativeDrawList list);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_crowd_write_palettes(
        IntPtr crowd, ref Vector4 rows, UIntPtr matrixCount, NativeExecutor* executor);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_avatar_create(IntPtr baked, ref Choice outfit,
                                                       UIntPtr count, out IntPtr avatar);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_avatar_destroy(IntPtr avatar);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_avatar_dress(IntPtr avatar, ref Choice outfit,
                                                      UIntPtr count);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_avatar_set_mode(IntPtr avatar, DressMode mode);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_avatar_move(IntPtr avatar, ref Placement placement);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_avatar_play(IntPtr avatar, ref Playback playback);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_avatar_advance(IntPtr avatar, float seconds);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_avatar_socket(IntPtr avatar, int socket,
                                                       out Matrix4x4 matrix);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_avatar_pose(IntPtr avatar, ref NativeAvatarPose pose);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_field_load(ref byte bytes, UIntPtr count,
                                                    NativeExecutor* executor, out IntPtr field);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_field_destroy(IntPtr field);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_field_info(IntPtr field, ref NativeFieldInfo info);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_field_set_levels(IntPtr field, int species,
                                                          ref float levels, UIntPtr count);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_field_collect(
        IntPtr field, FieldView view, NativeExecutor* executor, ref NativePlantList list);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_field_write_matrices(
        IntPtr field, int first, int count, ref Matrix4x4 matrices, Vector4* tints);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_field_cull(
        IntPtr field, FieldView view, ref PlantRange ranges, UIntPtr capacity, out int count);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_field_thinning(IntPtr field, FieldView view, int species,
                                                        out Vector3 thinning);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_field_cell(IntPtr field, int index, ref NativeCell cell);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_field_reserve_footprints(IntPtr field, int count,
                                                                  int points);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_field_add_footprint(
        IntPtr field, ref NativeFootprint footprint, out FootprintId id);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_field_move_footprint(IntPtr field, ref FootprintId id,
                                                              ref Double3 position, float heading);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_field_remove_footprint(IntPtr field, ref FootprintId id);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_plant_model_load(ref byte bytes, UIntPtr count,
                                                          out IntPtr model);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_plant_model_destroy(IntPtr model);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_plant_model_info(IntPtr model,
                                                          ref NativePlantModelInfo info);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_wind_image(ref byte texels, UIntPtr count);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_profile_create(ref NativeSection section,
                                                        out IntPtr profile);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_profile_destroy(IntPtr profile);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_profile_info(IntPtr profile, ref NativeProfileInfo info);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_sweeper_create(out IntPtr sweeper);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_sweeper_destroy(IntPtr sweeper);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_sweeper_plan(
        IntPtr sweeper, IntPtr profile, ref CurvePoint points, UIntPtr count, SweepOptions options,
        ref NativeSweepPlan plan);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_sweeper_write(
        IntPtr sweeper, ref NativeSweepBuffers buffers, NativeExecutor* executor);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_sweeper_place_props(
        IntPtr sweeper, PropOptions options, ref Placement places, UIntPtr capacity, out int count);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_map_load(ref byte bytes, UIntPtr count, out IntPtr map);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_map_destroy(IntPtr map);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_map_info(IntPtr map, ref NativeMapInfo info);
    [DllImport(Library, CallingConvention = C)]
    public static extern Status populace_map_populate(IntPtr map, IntPtr cast, ref MemberId members,
                                                      UIntPtr capacity, out IntPtr crowd);
}

}
