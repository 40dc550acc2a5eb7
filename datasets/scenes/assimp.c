#include "datasets/scenes/assimp.h"

#include "common/files.h"
#include "common/memory.h"
#include "datasets/confine.h"
#include "datasets/scenes/affine.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/scene.h>
#include <dlfcn.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXPORT_AGAIN "export it again, or as PLY or OBJ"

enum { DEEPEST_NODE = 2000 };

typedef struct {
    const hm_file *file;
    const hm_scene_format *format;
} scene_file;

/// Even a small file may have large buffers beside it, or many instances.
static size_t bytes_allowed(const hm_file *file) {
    return ((size_t)2 << 30) + 100 * file->size;
}

static unsigned seconds_allowed(const hm_file *file) {
    return 20 + (unsigned)(file->size >> 20);
}

static hm_status fail_too_large(const hm_file *file, hm_error *error) {
    return HM_FAIL(error, HM_INVALID,
                   "it expands past the limit of %zu MiB; check that it is whole, or export it as "
                   "PLY or OBJ",
                   bytes_allowed(file) >> 20);
}

/// The library's function of that name, with the type that its header gives it.
#define FUNCTION(library, name) ((__typeof__(&(name)))dlsym(library, #name))

static struct aiPropertyStore *settings_for(void *library) {
    static const struct {
        const char *name;
        int value;
    } settings[] = {
        {AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, true},
#ifdef AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION // Only the versions that turn FBX have it.
        {AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION, true},
#endif
        {AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true}, // It would invent a mesh to show the bones.
        {AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false},
        {AI_CONFIG_IMPORT_FBX_READ_TEXTURES, false},
    };
    struct aiPropertyStore *store = FUNCTION(library, aiCreatePropertyStore)();
    for (size_t i = 0; i < HM_COUNT(settings); i++)
        FUNCTION(library, aiSetImportPropertyInteger)(store, settings[i].name, settings[i].value);
    return store;
}

/// The process ends with this one scene, so nothing of assimp's is released.
static hm_status import(const scene_file *source, const struct aiScene **scene, hm_error *error) {
    void *library = dlopen("libassimp.so.5", RTLD_LAZY);
    if (!library && !(library = dlopen("libassimp.so", RTLD_LAZY)))
        return HM_FAIL(error, HM_SYSTEM, "%s; install the package libassimp-dev", dlerror());

    // Given bytes, assimp cannot be misled by an extension, but seeks their buffers from here.
    const hm_file *file = source->file;
    char *folder = hm_folder_of(file->path);
    hm_status status = chdir(folder) == 0 ? HM_OK : HM_FAIL_ERRNO(error, "enter", folder);
    free(folder);
    HM_TRY(status);
    *scene = FUNCTION(library, aiImportFileFromMemoryWithProperties)(
        file->bytes, (unsigned)file->size, 0, source->format->extension, settings_for(library));
    if (*scene)
        return HM_OK;

    const char *cause = FUNCTION(library, aiGetErrorString)();
    if (strstr(cause, "bad_alloc"))
        return fail_too_large(file, error);
    if (strstr(cause, "$$$___magic___$$$")) // Its name for our bytes would only puzzle.
        cause = "it is damaged, or of another format";
    return HM_FAIL(error, HM_INVALID, "assimp cannot read it as %s: %.300s; %s",
                   source->format->name, cause,
                   strstr(cause, "referenced file") ? "put that file beside it" : EXPORT_AGAIN);
}

static hm_status add_mesh(const struct aiMesh *mesh, const hm_affine *map, hm_builder *builder,
                          hm_error *error) {
    size_t first = builder->points.count;
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        struct aiVector3D vertex = mesh->mVertices[i];
        hm_builder_add_point(builder,
                             hm_affine_apply(map, (hm_vec3){vertex.x, vertex.y, vertex.z}));
    }
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        for (unsigned k = 0; k < face->mNumIndices; k++)
            if (face->mIndices[k] >= mesh->mNumVertices)
                return HM_FAIL(error, HM_INVALID,
                               "a face names vertex %u of a mesh that has %u; " EXPORT_AGAIN,
                               face->mIndices[k], mesh->mNumVertices);
        hm_affine_add_face(map, first, face->mIndices, face->mNumIndices, builder);
    }
    return HM_OK;
}

static hm_affine affine_of(const struct aiMatrix4x4 *m) {
    return (hm_affine){
        {{m->a1, m->a2, m->a3}, {m->b1, m->b2, m->b3}, {m->c1, m->c2, m->c3}},
        {m->a4, m->b4, m->c4},
    };
}

static hm_status add_node(const struct aiScene *scene, const struct aiNode *node, hm_affine parent,
                          int depth, hm_builder *builder, hm_error *error) {
    if (depth > DEEPEST_NODE)
        return HM_FAIL(error, HM_INVALID, "its nodes nest more than %d deep; flatten the scene",
                       DEEPEST_NODE);
    hm_affine map = hm_affine_compose(parent, affine_of(&node->mTransformation));
    for (unsigned i = 0; i < node->mNumMeshes && builder->status == HM_OK; i++) {
        if (node->mMeshes[i] >= scene->mNumMeshes)
            return HM_FAIL(error, HM_INVALID, "a node names a mesh that is missing; " EXPORT_AGAIN);
        HM_TRY(add_mesh(scene->mMeshes[node->mMeshes[i]], &map, builder, error));
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        HM_TRY(add_node(scene, node->mChildren[i], map, depth + 1, builder, error));
    return HM_OK;
}

static hm_status flatten(const void *context, hm_dataset *dataset, hm_error *error) {
    static const hm_affine y_to_z = {.rows = {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}};
    const scene_file *source = context;
    const struct aiScene *scene;
    HM_TRY(import(source, &scene, error));

    hm_builder builder = {.welds = true}; // assimp splits vertices by face, normal and material.
    hm_affine own_axes = source->format->turned ? y_to_z : hm_affine_identity();
    if (scene->mRootNode)
        HM_TRY(add_node(scene, scene->mRootNode, own_axes, 0, &builder, error));
    if (builder.points.count == 0)
        return HM_FAIL(error, HM_INVALID, "its scene shows no mesh; export it with its geometry");
    hm_status status =
        hm_builder_finish(&builder, HM_APPEND(dataset->models, dataset->count), error);
    return status == HM_NO_MEMORY ? fail_too_large(source->file, error) : status;
}

hm_status hm_assimp_read(const hm_file *file, const hm_scene_format *format, hm_model *model,
                         hm_error *error) {
    if (file->size > UINT_MAX)
        return HM_FAIL(error, HM_INVALID, "a scene must be under 4 GiB; export it as PLY");
    hm_confined_reader reader = {flatten, &(scene_file){file, format}, bytes_allowed(file),
                                 seconds_allowed(file)};
    hm_dataset one = {0};
    hm_status status = hm_read_confined(&reader, &one, error);
    if (status == HM_OK)
        *model = one.models[0];
    free(one.models);
    if (status != HM_GAVE_UP)
        return status;
    hm_error death = *error;
    return HM_FAIL(error, HM_GAVE_UP, "assimp %s reading it as %s; " EXPORT_AGAIN, death.message,
                   format->name);
}
